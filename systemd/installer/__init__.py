"""What `install.sh` runs. It has only the standard library, as nothing is installed yet."""
