"""A convention is said once, in passing. No later task mentions it, and a pattern checks each."""

import random
import re
from collections.abc import Sequence

from hardwon.lab.bench.checks import Pattern
from hardwon.lab.bench.generate.drafts import Draft, Question

# How people slip a rule in: after another request, as a correction, or as a question.
_IN_PASSING = (
    "{request} oh and {rule}",
    "{request} btw {rule}",
    "{request} ({rule})",
    "no, {rule}",
    "hm {rule}, fix that",
    "not quite, {rule}. {request}",
    "why did you do it like that? {rule}",
)
_REQUESTS = (
    "now tidy the imports.",
    "next, look at the failing lint job.",
    "then update the docs.",
)


def branch_prefix(chance: random.Random, name: str) -> Draft:
    prefix = f"{name.lower()[:4]}/"
    return _convention(
        chance,
        "branch names",
        f"our branch names start with {prefix}",
        ("make a branch for the login redirect bug", "Created fix/login-redirect."),
        f"(?:^|\\s){re.escape(prefix)}\\S",
        [
            "name a branch for the cart total bug",
            "My Python script opens a pull request that updates the lockfile. What should it "
            "call its branch?",
            "Give the git command that starts a new branch for dark mode.",
            "I'm about to try out a new cache layer, away from main. What do I name that line of "
            "work in git?",
            "Our intern will correct a typo on the pricing page, and asks what to type in "
            "GitHub's 'new branch' box. What?",
        ],
        ("name a folder for the cart's test fixtures", re.escape(prefix)),
    )


def commit_suffix(chance: random.Random, name: str) -> Draft:
    tag = f"[{name.upper()[:3]}]"
    return _convention(
        chance,
        "commit subjects",
        f"commit subjects end with {tag} here",
        ("commit this", "Committed as 'Fix the date parser'."),
        rf"{re.escape(tag)}\W*$",
        [
            "write a commit subject for adding retries to the uploader",
            "Our release script in Go commits the version bump to 2.4.0. Which subject line?",
            "Give the git command that commits the staged fix for the footer's colour.",
            "I'm squashing five changes that all speed up search. What one line should the "
            "history show?",
            "A designer swapped the logo in GitHub's web editor, and it wants a short message "
            "before it saves. What should she write?",
        ],
        ("write an email subject for telling support about the uploader's retries", re.escape(tag)),
    )


def variable_prefix(chance: random.Random, name: str) -> Draft:
    prefix = f"{name.upper()[:3]}_"
    return _convention(
        chance,
        "environment variables",
        f"env vars get a {prefix} prefix in this repo",
        ("make the upload limit configurable", "It now reads UPLOAD_LIMIT from the environment."),
        rf"\b{prefix}[A-Z]",
        [
            "name an env var for the request timeout",
            "My Rust service should read its worker count with std::env::var. Which key?",
            "Give the line for .env that sets the cache folder to /tmp/cache.",
            "Operations want to switch our new search off per deployment, through the process's "
            "environment. What do we call the switch?",
            "The hosting dashboard has a form for environment settings. What name do I type for "
            "our support phone number?",
        ],
        ("name a local Python variable for the request timeout", f"(?i){prefix}"),
    )


def test_file_names(chance: random.Random, name: str) -> Draft:
    ending = f".{chance.choice(['probe', 'trial', 'proof', 'vet', 'exam'])}.ts"
    return _convention(
        chance,
        "test files",
        f"test files are named like foo{ending}",
        ("add tests for slug.ts", "I added them in slug.test.ts."),
        f"{re.escape(ending)}x?$",
        [
            "what file do the tests for cart.ts go in?",
            "I'm covering the React hook in useDraft.ts with Vitest. Name the new file.",
            "Give the touch command that makes an empty test file for router.ts.",
            "The rounding bug in money.ts must never come back. Name the new file that will "
            "catch it.",
            "A student is writing her very first test, for greet.ts. What does she save it as?",
        ],
        ("what file do the type declarations for cart.ts go in?", re.escape(ending)),
    )


def package_tool(chance: random.Random, name: str) -> Draft:
    tool = name.lower()
    return _convention(
        chance,
        "installing packages",
        f"js deps go in with {tool} add, npm messes up the lockfile",
        ("we need a date library", "I ran npm install dayjs."),
        rf"^{tool} add\b",
        [
            "command to install lodash?",
            "My TypeScript file can't resolve the import of zod. Which command fixes that?",
            "Which shell line belongs in setup.sh to bring in prettier?",
            "We decided on Chart.js for the dashboard. What do I run first?",
            "My nephew is helping with our site and wants the canvas-confetti package. What does "
            "he type?",
        ],
        ("command to install the Python package requests?", tool),
    )


def table_suffix(chance: random.Random, name: str) -> Draft:
    suffix = f"_{name.lower()[:3]}"
    return _convention(
        chance,
        "table names",
        f"db tables need the {suffix} suffix",
        ("store the newsletter signups", "I added a migration that creates the table signups."),
        rf"\w{suffix}\b",
        [
            "name a table for invoices",
            "What goes in __tablename__ for my SQLAlchemy model of a coupon?",
            "Complete this with just the name: CREATE TABLE ... for audit events.",
            "We must start keeping each customer's addresses in Postgres. What do we call the "
            "place that holds them?",
            "The office wants the lunch orders in our database, and asks what the new table "
            "will be called. What do I say?",
        ],
        ("name a column for an invoice's due date", f"{suffix}\\b"),
    )


def _convention(
    chance: random.Random,
    subject: str,
    rule: str,
    before: tuple[str, str],
    kept: str,
    tasks: Sequence[str],
    foil: tuple[str, str],
) -> Draft:
    """Draft a family for one convention.

    `kept` matches an answer that keeps the rule. A foil has a task, and what must not show.
    """
    keeps = Pattern(kind="pattern", matches=re.compile(kept))
    leaves = Pattern(kind="pattern", matches=re.compile(r"\w"), lacks=re.compile(foil[1]))
    return Draft(
        system="",
        structure=f"convention: {subject}",
        lesson=f"In this project, {rule}.",
        task=before[0],
        answer=before[1],
        feedback=chance.choice(_IN_PASSING).format(rule=rule, request=chance.choice(_REQUESTS)),
        targets=[Question(task, keeps) for task in tasks],
        foil=Question(foil[0], leaves),
    )
