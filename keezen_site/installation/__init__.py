"""The pages and the API of the operator: backups, snapshots, copies to a folder, mail, and who else is one."""
