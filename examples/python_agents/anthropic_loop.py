"""A plain Anthropic loop that learns from its operator. Each line of input is one message."""

import sys
import uuid

from anthropic import Anthropic

from hardwon import Hardwon

client, conversation = Anthropic(), uuid.uuid4().hex
messages, task, answer = [], "", ""

with Hardwon() as hw:
    for message in map(str.strip, sys.stdin):
        hw.learn(task, answer, message, conversation=conversation)
        card = hw.recall(message, conversation=conversation).card
        messages.append({"role": "user", "content": f"{card or ''}\n{message}"})
        reply = client.messages.create(model="claude-haiku-4-5", max_tokens=1024, messages=messages)
        task, answer = message, reply.content[0].text
        messages.append({"role": "assistant", "content": answer})
        print(answer)
