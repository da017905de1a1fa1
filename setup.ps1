# Sets browser-lookup up in .venv and tries it. Needs no administrator, and runs on PowerShell 5.1.
#   .\setup.ps1 [QUESTION] [--install]    see .\setup.ps1 --help
#   .\setup.ps1 test [PYTEST OPTIONS]

$bootstrap = Join-Path $PSScriptRoot 'bootstrap.py'
$ownUv = Join-Path $PSScriptRoot '.uv'

# By running it, since Windows has a `python` that only opens its Store.
function Test-Program($words) {
    $program, $arguments = $words
    try { & $program @($arguments) *> $null; return $LASTEXITCODE -eq 0 } catch { return $false }
}

function Find-Uv {
    'uv', (Join-Path $HOME '.local/bin/uv'), (Join-Path $ownUv 'uv') |
        Where-Object { Test-Program @($_, '--version') } | Select-Object -First 1
}

function Find-Python {
    $candidates = @(
        @(Join-Path $PSScriptRoot '.venv/Scripts/python.exe'), @(Join-Path $PSScriptRoot '.venv/bin/python'),
        @('py'), @('python'), @('python3'), @('py', '-3.14'), @('py', '-3.13'), @('py', '-3.12'), @('py', '-3.11')
    )
    foreach ($words in $candidates) {
        if (Test-Program ($words + @($bootstrap, '--suits'))) { return $words }
    }
    if (-not (Find-Uv)) {
        Write-Host 'Fetching uv, which brings its own Python.'
        $env:UV_UNMANAGED_INSTALL = $ownUv
        $fetch = '[Net.ServicePointManager]::SecurityProtocol = 3072; irm https://astral.sh/uv/install.ps1 | iex'
        & (Get-Process -Id $PID).Path -NoProfile -ExecutionPolicy Bypass -Command $fetch | Out-Host
    }
    if ($uv = Find-Uv) { return @($uv, 'run', '--no-project', '--managed-python', '--python', '3.13') }
    Write-Host 'Could not fetch uv. Install uv or Python 3.13, and run this again.'
    exit 1
}

$program, $arguments = @(Find-Python) + @($bootstrap) + $args
& $program @($arguments)
exit $LASTEXITCODE
