@echo off
rem Runs setup.ps1 whatever the execution policy. A double-click passes no argument: wait for a key.
setlocal
rem PowerShell 7's module path, if inherited, hides Windows PowerShell's own modules.
set "PSModulePath="
powershell.exe -NoProfile -ExecutionPolicy Bypass -File "%~dp0setup.ps1" %*
set "result=%errorlevel%"
if "%~1"=="" pause
exit /b %result%
