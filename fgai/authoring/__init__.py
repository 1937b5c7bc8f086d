"""Tools that write scenery folders."""
