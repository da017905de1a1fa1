# Sets browser-lookup up in .venv and tries it. Needs no administrator, and runs on PowerShell 5.1.
#   .\setup.ps1 [QUESTION] [--install]    see .\setup.ps1 --help
#   .\setup.ps1 test [PYTEST OPTIONS]

$onWindows = $env:OS -eq 'Windows_NT'
$venv = Join-Path $PSScriptRoot '.venv'
$python = Join-Path $venv $(if ($onWindows) { 'Scripts\python.exe' } else { 'bin/python' })
$ownUv = Join-Path $PSScriptRoot '.uv'
$testing = $args.Count -gt 0 -and $args[0] -eq 'test'
$package = if ($testing) { '.[test]' } else { '.' }

function Invoke-Program($program, $arguments) {
    & $program @arguments
    if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }
}

function Test-Program($program, $arguments) {
    try { & $program @arguments *> $null; return $LASTEXITCODE -eq 0 } catch { return $false }
}

function Find-Uv {
    'uv', (Join-Path $HOME '.local/bin/uv'), (Join-Path $ownUv 'uv') |
        Where-Object { Test-Program $_ @('--version') } | Select-Object -First 1
}

# By running each, since Windows has a `python` that only opens its Store.
function Find-Python {
    $suitable = 'import sys, ensurepip; sys.exit(sys.version_info < (3, 11))'
    'py', 'python', 'python3' |
        Where-Object { Test-Program $_ @('-c', $suitable) } | Select-Object -First 1
}

function Install-Uv {
    Write-Host 'Fetching uv, which brings its own Python.'
    $env:UV_UNMANAGED_INSTALL = $ownUv
    $shell = (Get-Process -Id $PID).Path
    $fetch = '[Net.ServicePointManager]::SecurityProtocol = 3072; irm https://astral.sh/uv/install.ps1 | iex'
    & $shell -NoProfile -ExecutionPolicy Bypass -Command $fetch | Out-Host
    if (-not (Find-Uv)) {
        Write-Host 'Could not fetch uv. Install uv or Python 3.11 or later, and run this again.'
        exit 1
    }
}

Push-Location -LiteralPath $PSScriptRoot
try {
    Write-Host "Installing into $venv"
    $uv = Find-Uv
    $found = if (-not $uv) { Find-Python }
    if ($found) {
        if (-not (Test-Program $python @('-m', 'pip', '--version'))) {
            Invoke-Program $found @('-m', 'venv', '--clear', $venv)
        }
        Invoke-Program $python @('-m', 'pip', 'install', '--quiet', '--disable-pip-version-check', '--editable', $package)
    } else {
        if (-not $uv) { Install-Uv; $uv = Find-Uv }
        if (-not (Test-Program $python @('--version'))) {
            Invoke-Program $uv @('venv', '--quiet', '--clear', '--python', '>=3.11', $venv)
        }
        Invoke-Program $uv @('pip', 'install', '--quiet', '--compile-bytecode', '--python', $python, '--editable', $package)
    }

    if ($testing) {
        Invoke-Program $python @('-m', 'browser_lookup', 'setup', '--browser-only')
        $parallel = '-m', 'pytest', '--numprocesses', 'auto', '--maxprocesses', '4', '--dist', 'loadfile'
        Invoke-Program $python ($parallel + @($args | Select-Object -Skip 1))
    } else {
        Invoke-Program $python (@('-m', 'browser_lookup', 'setup') + $args)
    }
} finally {
    Pop-Location
}
