# Runs a check's script so that it stops at the first command that fails, as `bash -e` would.
$ErrorActionPreference = 'Stop'

function Add-ExitCodeTests([string] $Path) {
    $syntaxErrors = $null
    $tree = [System.Management.Automation.Language.Parser]::ParseFile($Path, [ref] $null, [ref] $syntaxErrors)
    if ($syntaxErrors) { return }

    $ends = $tree.FindAll({
        param($node)
        # Offsets inside a quoted string are not reliable, and the statement around it is tested anyway.
        for ($outer = $node; $outer; $outer = $outer.Parent) {
            if ($outer -is [System.Management.Automation.Language.ExpandableStringExpressionAst]) { return $false }
        }
        $node -is [System.Management.Automation.Language.NamedBlockAst] -or
        $node -is [System.Management.Automation.Language.StatementBlockAst]
    }, $true) | ForEach-Object { $_.Statements } | ForEach-Object { $_.Extent.EndOffset }

    $text = $tree.Extent.StartScriptPosition.GetFullScript()
    foreach ($end in $ends | Sort-Object -Descending -Unique) {
        $text = $text.Insert($end, "`nAssert-ExitCode`n")
    }
    [System.IO.File]::WriteAllText($Path, $text, [System.Text.Encoding]::UTF8)
}

function Assert-ExitCode {
    # A script that expects a failure opts out in the same way as in PowerShell 7.
    $preference = Get-Variable PSNativeCommandUseErrorActionPreference -ValueOnly -ErrorAction Ignore
    if ($global:LASTEXITCODE -and $preference -ne $false) {
        $code = $global:LASTEXITCODE
        $global:LASTEXITCODE = 0  # So that a script that catches this can go on.
        throw "A program ended with exit code $code."
    }
}

$global:LASTEXITCODE = 0
if (Test-Path variable:PSNativeCommandUseErrorActionPreference) {
    $PSNativeCommandUseErrorActionPreference = $true
} else {
    # Windows PowerShell 5.1 has no such preference, and goes on after a program fails.
    Add-ExitCodeTests $args[0]
}
. $args[0]
exit $LASTEXITCODE
