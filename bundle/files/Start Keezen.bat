@echo off
title Keezen
if not exist "%~dp0programma\python.exe" goto packed

echo Keezen start. De eerste keer kan dat een minuut duren.
echo Keezen is starting. The first time can take a minute.
rem A crash ends with a negative status, which "if errorlevel 1" would take for success.
"%~dp0programma\python.exe" -m keezen_site serve --lan --open %*
if %errorlevel% equ 0 exit /b 0
goto failed

:packed
echo Pak eerst het hele ZIP-bestand uit: klik er met rechts op en kies "Alles uitpakken".
echo First unpack the whole ZIP file: right-click it and choose "Extract All".

:failed
pause
exit /b 1
