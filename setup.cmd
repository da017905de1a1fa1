@echo off
rem Runs setup.ps1 whatever the execution policy. A double-click passes no argument: wait for a key.
powershell.exe -NoProfile -ExecutionPolicy Bypass -File "%~dp0setup.ps1" %*
set "result=%errorlevel%"
if "%~1"=="" pause
exit /b %result%
