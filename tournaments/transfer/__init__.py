"""Files that hold stored data: the format that backups and event files share, and one event on its travels."""
