"""Answer a batch folder's requests, as a provider would."""

import json


def requests_in(folder):
    return [json.loads(line) for line in (folder / "requests.jsonl").read_text().splitlines()]


def answer_batch(folder, answer):
    """`answer` is given each request's text."""
    with (folder / "results.jsonl").open("w") as results:
        for request in requests_in(folder):
            said = answer("\n".join(m["content"] for m in request["body"]["messages"]))
            message = {"content": said if isinstance(said, str) else json.dumps(said)}
            response = {"status_code": 200, "body": {"choices": [{"message": message}]}}
            print(
                json.dumps({"custom_id": request["custom_id"], "response": response}), file=results
            )
