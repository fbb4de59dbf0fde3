"""Write the issuers' formats that redaction knows, from CredSweeper's rule set.

    pip download --no-deps credsweeper
    python -m training.build_secret_formats credsweeper-*.whl

The package itself needs pandas and a dozen readers of documents, so it is no dependency.
"""

import json
import re
import sys
import zipfile
from pathlib import Path

import yaml

from hardwon.core.redact.vendor_keys import FORMATS

# Their rules for ids, addresses and shapes that hashes have too. They filter these with a model.
NOT_SECRET_BY_SHAPE = {
    *("UUID", "Product Activation Key", "Firebase Domain", "AWS S3 Bucket", "Twilio Credentials"),
    *("Jira / Confluence PAT token", "Dropbox App secret", "OTP / 2FA Secret", "NKEY Seed"),
    *("Tencent WeChat API App ID", "Salesforce Credentials", "Composio Credentials"),
    *("JSON Web Key", "Grafana Provisioned API Key", "Facebook App Token", "MailGun API Key"),
    *("BASE64 Private Key", "PASERK Keys"),
}


def formats(wheel: Path) -> list[tuple[str, list[str], str]]:
    """The name, the telltale pieces and the pattern of each rule that needs no context."""
    with zipfile.ZipFile(wheel) as archive:
        rules = yaml.safe_load(archive.read("credsweeper/rules/config.yaml"))
    return [
        (rule["name"], rule["required_substrings"], pattern[pattern.index("(?P<value>") :])
        for rule in rules
        if rule["type"] == "pattern" and rule["name"] not in NOT_SECRET_BY_SHAPE
        for pattern in rule["values"]
        if re.findall(r"\?P<(\w+)>", pattern) == ["value"] and "code" in rule["target"]
    ]


if __name__ == "__main__":
    lines = (f"{json.dumps(rule)}\n" for rule in formats(Path(sys.argv[1])))
    Path(FORMATS).write_text("".join(lines), encoding="ascii")
