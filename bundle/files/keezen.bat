@echo off
"%~dp0programma\python.exe" -m keezen_site %*
exit /b %errorlevel%
