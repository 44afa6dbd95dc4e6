@echo off
rem Double-click this on Windows.
title Keezen
if not exist "%~dp0run.py" goto packed

rem Asking for the version also passes over the "python" that only opens the Microsoft Store.
set "NEW_ENOUGH=import sys; sys.exit(sys.version_info < (3, 11))"
set "KEEZEN_PYTHON=py -3"
%KEEZEN_PYTHON% -c "%NEW_ENOUGH%" >nul 2>nul && goto start
set "KEEZEN_PYTHON=python"
%KEEZEN_PYTHON% -c "%NEW_ENOUGH%" >nul 2>nul && goto start

echo Keezen heeft Python 3.11 of nieuwer nodig. Installeer het van de pagina die nu opent, en start Keezen opnieuw.
echo Keezen needs Python 3.11 or newer. Install it from the page that opens now, and start Keezen again.
start "" "https://www.python.org/downloads/"
goto failed

:packed
echo Pak eerst het hele ZIP-bestand uit: klik er met rechts op en kies "Alles uitpakken".
echo First unpack the whole ZIP file: right-click it and choose "Extract All".
goto failed

:start
%KEEZEN_PYTHON% "%~dp0run.py" serve --lan --open %* && exit /b 0

:failed
pause
exit /b 1
