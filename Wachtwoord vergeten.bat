@echo off
rem Double-click this on Windows to choose a new password.
if not exist "%~dp0Start Keezen.bat" goto packed
rem This does not return. "call" would read the folder's name twice, and lose a percent sign in it.
"%~dp0Start Keezen.bat" --reset-password %*

:packed
echo Pak eerst het hele ZIP-bestand uit: klik er met rechts op en kies "Alles uitpakken".
echo First unpack the whole ZIP file: right-click it and choose "Extract All".
pause
exit /b 1
