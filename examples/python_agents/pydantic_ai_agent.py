"""A Pydantic AI agent that learns from its operator. Each line of input is one message."""

import asyncio
import sys
import uuid

from pydantic_ai import Agent

from hardwon import Hardwon

agent = Agent("openai:gpt-4o")


async def chat(hw: Hardwon, conversation: str) -> None:
    history, task, answer = [], "", ""
    for message in map(str.strip, sys.stdin):
        await hw.alearn(task, answer, message, conversation=conversation)
        found = await hw.arecall(message, conversation=conversation)
        result = await agent.run(f"{found.card or ''}\n{message}", message_history=history)
        history, task, answer = result.all_messages(), message, result.output
        print(answer)


with Hardwon() as hw:
    asyncio.run(chat(hw, uuid.uuid4().hex))
