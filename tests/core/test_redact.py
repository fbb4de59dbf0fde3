import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardwon.core.redact import REDACTED, redact

# In two parts, so that no scanner takes this file for a leak.
ISSUED = [
    "sk-ant-" + "api03-Zx81kQ0pLm29sTuvWy73aBcD",
    "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8",
    "AKIA" + "Q3XJ7RZ2M5KD8WPT",
    "xoxb-" + "1234567890-abcdefghij",
    "glpat-" + "a1B2c3D4e5F6g7H8i9J0",
    "eyJhbGciOiJIUzI1NiJ9." + "eyJzdWIiOiIxMjMifQ.c2lnbmF0dXJl",
]
SETTINGS = [
    "password={}",
    "the password is {}",
    'DB_PASS: "{}"',
    '{{\\"api_key\\": \\"{}\\"}}',
    "postgres://app:{}@db-01/main",
    "Authorization: Bearer {}",
    "curl -u admin:{} localhost",
    "mysql -u root -p{}",
    "requirepass {}",
    "mc alias set s3 https://s3.example.com admin {}",
    "heroku api key -> {}",
    "-----BEGIN RSA PRIVATE KEY-----\n{}\n-----END RSA PRIVATE KEY-----",
]


@pytest.mark.parametrize("secret", ISSUED)
def test_issued_secret_is_known_by_its_format(secret):
    assert redact(f"use {secret} for it") == f"use {REDACTED} for it"


@pytest.mark.parametrize("setting", SETTINGS)
def test_any_secret_is_known_by_its_setting(setting):
    assert "Xk29fjq81z" not in redact(setting.format("Xk29fjq81z"))


@pytest.mark.parametrize(
    "text",
    [
        "commit 9fceb02d0ae598e95dc970b74767f19372d61af8",
        "sha256:e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855",
        "id 550e8400-e29b-41d4-a716-446655440000, order INV-2026-000183742915",
        "max_token: 4096, and it reads 12.5 heavy on port 50022",
        "the password is wrong, and the token is expired",
        "password = os.environ['DB_PASSWORD'] or api_key=$API_KEY",
        "task-runner-for-nightly-builds-2026",
    ],
)
def test_ordinary_hashes_ids_and_numbers_survive(text):
    assert redact(text) == text


@given(st.lists(st.sampled_from([*ISSUED, "password", "=", ": ", '"', " ", "\n", "x9", "token"])))
def test_redacting_twice_changes_nothing_more(pieces):
    once = redact("".join(pieces))
    assert redact(once) == once


V = "q7Zk29fjX81zLw4m"


@pytest.mark.parametrize(
    "setting",
    [
        *(f"{name}={{}}" for name in ("AZURE_OPENAI_KEY", "JWT_KEY", "API_KEY_PROD", "DBPASS")),
        "TWILIO_AUTH={}",
        "deploy --token {} now",
        "deploy --api-key {} now",
        "sshpass -p {} ssh db-01",
        "docker login -u ana -p {} registry",
        "CREATE USER ana IDENTIFIED BY '{}';",
        "Cookie: theme=dark; sid={}; lang=en",
        "post it to https://hooks.chat.example/services/{}",
        "SENTRY_DSN=https://{}@o1.ingest.example/4",
        "postgresql://ana@corp:{}@db-01/main",
        "app:{}@tcp(db-01:3306)/main",
        "Server=db-01;Uid=ana;Pwd={};Database=main",
        "Server=db-01;Pwd={};",
        'os.environ["API_KEY"] = "{}"',
        'password: str = "{}"',
        "<password>{}</password>",
        "- name: DB_PASSWORD\n  value: {}",
        "password        = {}",
        "| password | {} |",
        "| user | password |\n| --- | --- |\n| ana | {} |",
        "**Password:** {}",
        "\x1b[1mAPI_TOKEN\x1b[0m=\x1b[32m{}\x1b[0m",
        "the api key for staging is {}.",
        "machine db-01 login ana password {}",
        "Unseal Key 1: {}",
        "masterauth {}",
        "the 2FA seed is {}",
        "routing_key: {}",
        "my password's {} if it asks",
        "ssh-keygen -t ed25519 -N '{}' -f deploy",
        "net user ana {} /add",
        "influx setup -u ana -p {}",
    ],
)
def test_secret_alone_is_taken_out(setting):
    assert redact(setting.format(V)) == setting.format(REDACTED)


@pytest.mark.parametrize(
    "value", ["$uP3r!x9", "%7hG2kq!", "*Zk29fjq", "Xk(29fj", "aB[9,zz;Q1", "blue.horse.staple"]
)
def test_value_with_any_signs_is_taken_out_whole(value):
    assert redact(f"DB_PASSWORD={value} npm test") == f"DB_PASSWORD={REDACTED} npm test"


def test_password_that_a_log_announces_is_taken_out():
    line = "A temporary password is generated for root@localhost: {}"
    assert redact(line.format("x;4Tb>n8Qe")) == line.format(REDACTED)


def test_value_with_spaces_or_a_slash_is_taken_out_whole():
    assert redact("password: 'blue horse staple'") == f"password: '{REDACTED}'"
    assert redact("redis://ana:Xk2/9f@jq@db-01/0") == f"redis://ana:{REDACTED}@db-01/0"


@pytest.mark.parametrize(
    "text",
    [
        "credentials: 'same-origin'",
        "eos_token=endoftext",
        "render_pass: shadows",
        "- **Password Reset:** `/forgot`, `/reset/:token`",
        "Password: must have at least 12 characters",
        "login(user, password=password, token=self.token)",
        "cache_key = 'a81f3c09d2e4b7a1' and API_KEY_FILE=/run/secrets/api",
        "password: ${{ secrets.DB_PASSWORD }}",
        "see http://localhost:3000/@vite/client",
        "docker run -p 8080:80 web",
        "docker run -u ana -p 8080:80 web",
        "secret: Vec<u8>,",
        "routing_key: orders.created.v2",
        "password: {{ .Values.adminPassword | quote }}",
        "SMTP_PASSWORD=__FILL_IN__",
        "the password's length matters",
        "private_key: Ed25519PrivateKey",
        "password: z.string().min(12),",
        "UPDATE users SET password = :new_hash",
    ],
)
def test_look_alike_survives(text):
    assert redact(text) == text


def test_key_in_the_form_of_an_id_is_known_by_its_name():
    assert "3f2b8c1e" not in redact("heroku api key -> 3f2b8c1e-7a4d-4e9b-b6c5-0d1e2f3a4b5c")
