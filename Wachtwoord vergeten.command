#!/bin/sh
# Double-click this on macOS to choose a new password.
exec sh "$(dirname "$0")/Start Keezen.command" --reset-password "$@"
