@echo off
rem Runs Augur. JAVA_HOME picks the Java, and AUGUR_JAVA_OPTIONS adds options such as -Xmx8g.
setlocal
set "AUGUR_JAVA=java"
if defined JAVA_HOME set "AUGUR_JAVA=%JAVA_HOME%\bin\java"

rem A Java that cannot start exits with 1, which would read as findings.
"%AUGUR_JAVA%" %AUGUR_JAVA_OPTIONS% --dry-run -jar "%~dp0..\lib\augur.jar" >nul 2>&1
if errorlevel 1 (
  echo augur: cannot start Java; Augur needs version 17 or later 1>&2
  exit /b 2
)
set "AUGUR_TUNING="
if "%~1"=="record" set AUGUR_TUNING="@%~dp0..\lib\record.options"
"%AUGUR_JAVA%" "@%~dp0..\lib\jvm.options" "-Daugur.home=%~dp0.." %AUGUR_TUNING% %AUGUR_JAVA_OPTIONS% -jar "%~dp0..\lib\augur.jar" %*
exit /b %errorlevel%
