@echo off
setlocal
set "launcher=python"
where /q py && set "launcher=py -3"
%launcher% "%~dpn0" %*
