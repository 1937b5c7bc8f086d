"""What the tasks that move a vehicle share: publishing a manoeuvre as tracks, and going through waypoints."""
