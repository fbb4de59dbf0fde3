"""A plain OpenAI loop that learns from its operator. Each line of input is one message."""

import sys
import uuid

from openai import OpenAI

from hardwon import Hardwon

client, conversation = OpenAI(), uuid.uuid4().hex
messages, task, answer = [], "", ""

with Hardwon() as hw:
    for message in map(str.strip, sys.stdin):
        hw.learn(task, answer, message, conversation=conversation)  # only if it is a report
        card = hw.recall(message, conversation=conversation).card
        messages.append({"role": "user", "content": f"{card or ''}\n{message}"})
        reply = client.chat.completions.create(model="gpt-4o", messages=messages)
        task, answer = message, reply.choices[0].message.content
        messages.append({"role": "assistant", "content": answer})
        print(answer)
