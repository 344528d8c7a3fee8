-- A review store of format 1, with invented weather.
PRAGMA application_id = 1852598123;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE saves (
    document TEXT NOT NULL, revision INTEGER NOT NULL, saved_at TEXT NOT NULL,
    id TEXT NOT NULL, pipeline TEXT NOT NULL, domain TEXT NOT NULL,
    data TEXT NOT NULL, corrections TEXT NOT NULL, draft TEXT NOT NULL, final TEXT NOT NULL,
    editor TEXT NOT NULL, seconds REAL NOT NULL, reason TEXT NOT NULL, approved INTEGER NOT NULL,
    PRIMARY KEY (document, revision)
);
INSERT INTO "saves" VALUES('2ca1c7f73c328725f162',1,'2026-12-25T09:16:55+00:00','data','marine','marine','{"id": "data", "records": [{"entity": "data", "type": "wind_speed_10m", "value": 20, "time": 6.0, "unit": "kn", "source": {"file": "<data>", "row": 1, "column": "speed (kn)"}}, {"entity": "data", "type": "wind_speed_10m", "value": 11, "time": 12.0, "unit": "kn", "source": {"file": "<data>", "row": 2, "column": "speed (kn)"}}], "metadata": {"file": "<data>", "number": 1, "zone": "UTC"}}','{"0.2.1": "11"}','{"wind_10m": "18-23 easing 9-14 by midday."}','{"wind_10m": "18-23 decreasing 9-14 by midday."}','a',12.5,'preference',1);
COMMIT;
