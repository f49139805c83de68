"""General search. Nothing here knows of caves."""
