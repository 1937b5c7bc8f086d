"""The tower and what it keeps: stands, runways in use, holds, lines, and a lookout for strangers."""
