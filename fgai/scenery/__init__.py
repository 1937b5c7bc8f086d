"""OBJECT_AI objects: their placements, paging, and the joints of mechanisms."""
