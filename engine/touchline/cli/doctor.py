"""`touchline doctor`."""

import typer

from touchline.cli.shared import JsonOption


def command(as_json: JsonOption = False) -> None:
    """Check the device, codecs, cached models and system libraries. Exits with 1 on a fault."""
    import json
    from dataclasses import asdict

    from touchline.perception.health import examine

    findings = examine()
    if as_json:
        print(json.dumps([asdict(finding) for finding in findings], indent=2))
    else:
        for finding in findings:
            print(f"{'ok ' if finding.ok else 'FIX'}  {finding.topic:<13} {finding.text}")
    raise typer.Exit(0 if all(finding.ok for finding in findings) else 1)
