"""A LangGraph agent with a memory node. Each line of input is one message."""

import sys
import uuid
from typing import TypedDict

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from openai import OpenAI

from hardwon import Hardwon


class State(TypedDict, total=False):
    message: str
    history: list[dict[str, str]]
    task: str
    answer: str


def remember(state: State, config) -> State:
    thread = config["configurable"]["thread_id"]
    hw.learn(state.get("task", ""), state.get("answer", ""), state["message"], conversation=thread)
    card = hw.recall(state["message"], conversation=thread).card
    asked = {"role": "user", "content": f"{card or ''}\n{state['message']}"}
    return {"history": [*state.get("history", []), asked]}


def respond(state: State) -> State:
    reply = OpenAI().chat.completions.create(model="gpt-4o", messages=state["history"])
    answer = reply.choices[0].message.content
    history = [*state["history"], {"role": "assistant", "content": answer}]
    return {"task": state["message"], "answer": answer, "history": history}


graph = StateGraph(State).add_sequence([remember, respond]).add_edge(START, "remember")
agent = graph.compile(checkpointer=InMemorySaver())
config = {"configurable": {"thread_id": uuid.uuid4().hex}}

with Hardwon() as hw:
    for line in sys.stdin:
        print(agent.invoke({"message": line.strip()}, config)["answer"])
