"""The post-editing page, and the store of what people did in it. From Python: `nlgkit.review.serving`."""
