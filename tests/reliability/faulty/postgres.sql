--
-- PostgreSQL database dump
--

\restrict fixture

-- Dumped from database version 18.6
-- Dumped by pg_dump version 18.6

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET transaction_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: hardwon; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA hardwon;


--
-- Name: vector; Type: EXTENSION; Schema: -; Owner: -
--

CREATE EXTENSION IF NOT EXISTS vector WITH SCHEMA public;


--
-- Name: EXTENSION vector; Type: COMMENT; Schema: -; Owner: -
--

COMMENT ON EXTENSION vector IS 'vector data type and ivfflat and hnsw access methods';


--
-- Name: word; Type: DOMAIN; Schema: hardwon; Owner: -
--

CREATE DOMAIN hardwon.word AS text COLLATE pg_catalog."C";


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: daily; Type: TABLE; Schema: hardwon; Owner: -
--

CREATE TABLE hardwon.daily (
    name hardwon.word NOT NULL,
    day hardwon.word NOT NULL,
    count integer NOT NULL
);


--
-- Name: draws; Type: TABLE; Schema: hardwon; Owner: -
--

CREATE TABLE hardwon.draws (
    seq bigint NOT NULL,
    namespace hardwon.word NOT NULL,
    lesson hardwon.word NOT NULL,
    unit hardwon.word NOT NULL,
    "time" hardwon.word NOT NULL,
    shown integer NOT NULL,
    worked integer,
    reported hardwon.word
);


--
-- Name: draws_seq_seq; Type: SEQUENCE; Schema: hardwon; Owner: -
--

ALTER TABLE hardwon.draws ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME hardwon.draws_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: experiences; Type: TABLE; Schema: hardwon; Owner: -
--

CREATE TABLE hardwon.experiences (
    seq bigint NOT NULL,
    namespace hardwon.word NOT NULL,
    id hardwon.word NOT NULL,
    kind hardwon.word NOT NULL,
    conversation hardwon.word,
    standing hardwon.word NOT NULL,
    embedder hardwon.word DEFAULT ''::text NOT NULL,
    author hardwon.word NOT NULL,
    pinned integer NOT NULL,
    body hardwon.word NOT NULL
);


--
-- Name: experiences_seq_seq; Type: SEQUENCE; Schema: hardwon; Owner: -
--

ALTER TABLE hardwon.experiences ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME hardwon.experiences_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: format; Type: TABLE; Schema: hardwon; Owner: -
--

CREATE TABLE hardwon.format (
    version integer
);


--
-- Name: jobs; Type: TABLE; Schema: hardwon; Owner: -
--

CREATE TABLE hardwon.jobs (
    namespace hardwon.word NOT NULL,
    experience hardwon.word NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    leased_until hardwon.word DEFAULT ''::text NOT NULL
);


--
-- Name: ledger; Type: TABLE; Schema: hardwon; Owner: -
--

CREATE TABLE hardwon.ledger (
    seq bigint NOT NULL,
    id hardwon.word NOT NULL,
    namespace hardwon.word NOT NULL,
    "time" hardwon.word NOT NULL,
    event hardwon.word NOT NULL,
    conversation hardwon.word,
    details hardwon.word NOT NULL,
    text hardwon.word NOT NULL
);


--
-- Name: ledger_seq_seq; Type: SEQUENCE; Schema: hardwon; Owner: -
--

ALTER TABLE hardwon.ledger ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME hardwon.ledger_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: names; Type: TABLE; Schema: hardwon; Owner: -
--

CREATE TABLE hardwon.names (
    name hardwon.word NOT NULL,
    weight integer NOT NULL,
    seq bigint NOT NULL
);


--
-- Name: observations; Type: TABLE; Schema: hardwon; Owner: -
--

CREATE TABLE hardwon.observations (
    seq bigint NOT NULL,
    id hardwon.word NOT NULL,
    namespace hardwon.word NOT NULL,
    "time" hardwon.word NOT NULL,
    lesson hardwon.word NOT NULL,
    body hardwon.word NOT NULL
);


--
-- Name: observations_seq_seq; Type: SEQUENCE; Schema: hardwon; Owner: -
--

ALTER TABLE hardwon.observations ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME hardwon.observations_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: reflections; Type: TABLE; Schema: hardwon; Owner: -
--

CREATE TABLE hardwon.reflections (
    seq bigint NOT NULL,
    namespace hardwon.word NOT NULL,
    id hardwon.word NOT NULL,
    run hardwon.word NOT NULL,
    step hardwon.word NOT NULL,
    body hardwon.word NOT NULL
);


--
-- Name: reflections_seq_seq; Type: SEQUENCE; Schema: hardwon; Owner: -
--

ALTER TABLE hardwon.reflections ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME hardwon.reflections_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: runs; Type: TABLE; Schema: hardwon; Owner: -
--

CREATE TABLE hardwon.runs (
    seq bigint NOT NULL,
    namespace hardwon.word NOT NULL,
    id hardwon.word NOT NULL,
    outline hardwon.word NOT NULL
);


--
-- Name: runs_seq_seq; Type: SEQUENCE; Schema: hardwon; Owner: -
--

ALTER TABLE hardwon.runs ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME hardwon.runs_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: steps; Type: TABLE; Schema: hardwon; Owner: -
--

CREATE TABLE hardwon.steps (
    seq bigint NOT NULL,
    run bigint NOT NULL,
    body hardwon.word NOT NULL
);


--
-- Name: steps_seq_seq; Type: SEQUENCE; Schema: hardwon; Owner: -
--

ALTER TABLE hardwon.steps ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME hardwon.steps_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: switches; Type: TABLE; Schema: hardwon; Owner: -
--

CREATE TABLE hardwon.switches (
    name hardwon.word NOT NULL,
    value hardwon.word NOT NULL
);


--
-- Name: tokens; Type: TABLE; Schema: hardwon; Owner: -
--

CREATE TABLE hardwon.tokens (
    hash hardwon.word NOT NULL,
    id hardwon.word NOT NULL,
    author hardwon.word NOT NULL,
    namespace hardwon.word NOT NULL,
    access hardwon.word NOT NULL,
    created hardwon.word NOT NULL,
    revoked hardwon.word
);


--
-- Name: tombstones; Type: TABLE; Schema: hardwon; Owner: -
--

CREATE TABLE hardwon.tombstones (
    namespace hardwon.word NOT NULL,
    id hardwon.word NOT NULL
);


--
-- Name: turns; Type: TABLE; Schema: hardwon; Owner: -
--

CREATE TABLE hardwon.turns (
    namespace hardwon.word NOT NULL,
    conversation hardwon.word NOT NULL,
    "time" hardwon.word NOT NULL,
    task hardwon.word NOT NULL,
    answer hardwon.word
);


--
-- Name: vectors; Type: TABLE; Schema: hardwon; Owner: -
--

CREATE TABLE hardwon.vectors (
    seq bigint NOT NULL,
    shelf hardwon.word NOT NULL,
    embedder hardwon.word NOT NULL,
    embedding public.vector NOT NULL
);


--
-- Name: words; Type: TABLE; Schema: hardwon; Owner: -
--

CREATE TABLE hardwon.words (
    seq bigint NOT NULL,
    size integer NOT NULL,
    terms tsvector NOT NULL
);


--
-- Data for Name: daily; Type: TABLE DATA; Schema: hardwon; Owner: -
--

COPY hardwon.daily (name, day, count) FROM stdin;
\.


--
-- Data for Name: draws; Type: TABLE DATA; Schema: hardwon; Owner: -
--

COPY hardwon.draws (seq, namespace, lesson, unit, "time", shown, worked, reported) FROM stdin;
\.


--
-- Data for Name: experiences; Type: TABLE DATA; Schema: hardwon; Owner: -
--

COPY hardwon.experiences (seq, namespace, id, kind, conversation, standing, embedder, author, pinned, body) FROM stdin;
1	default	c41651eb3e344b37	episode	a	active	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	operator	0	{"id": "c41651eb3e344b37", "namespace": "default", "created": "2026-12-26T16:46:26.680164+00:00", "author": "operator", "conversation": "a", "task": "deploy Kelvaro", "answer": "Done.", "feedback": "use --force with Kelvaro", "outcome": "corrected", "verified": true, "setbacks": [], "specifics": ["Kelvaro"], "structure": null, "echoes": []}
2	default	964cefffcab7a232	episode	b	active	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	operator	0	{"id": "964cefffcab7a232", "namespace": "default", "created": "2026-12-26T16:46:26.742209+00:00", "author": "operator", "conversation": "b", "task": "deploy Kelvaro", "answer": "Done.", "feedback": "avoid --force with Kelvaro", "outcome": "corrected", "verified": true, "setbacks": [], "specifics": ["Kelvaro"], "structure": null, "echoes": []}
3	default	ae8b9ef439c22654	episode	c	active	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	operator	0	{"id": "ae8b9ef439c22654", "namespace": "default", "created": "2026-12-26T16:46:26.787275+00:00", "author": "operator", "conversation": "c", "task": "Velmora shows 412", "answer": "412.", "feedback": "No, Velmora reads 37.5 kWh high.", "outcome": "corrected", "verified": true, "setbacks": [], "specifics": ["Velmora", "37.5", "412"], "structure": null, "echoes": []}
4	default	e5c8bd7d546e514f	episode	d	active	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	operator	0	{"id": "e5c8bd7d546e514f", "namespace": "default", "created": "2026-12-26T16:46:26.815982+00:00", "author": "operator", "conversation": "d", "task": "Velmora shows 412", "answer": "412.", "feedback": "No, Velmora reads 37.5 kWh high.", "outcome": "corrected", "verified": true, "setbacks": [], "specifics": ["Velmora", "37.5", "412"], "structure": null, "echoes": []}
9	default	c159b1413e155fd7	lesson	\N	retired	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	operator	0	{"id": "c159b1413e155fd7", "namespace": "default", "created": "2026-12-26T16:46:26.931537+00:00", "author": "operator", "cue": "", "text": "Rename the Sundry queues.", "source": "never.md", "status": "retired", "pinned": false, "specifics": ["Sundry"], "structure": null, "replaces": [], "episodes": [], "target": "brief-note", "confidence": null, "evidence": [], "origin": null, "support": 1, "contradict": 0, "edited": ""}
14	default	212f04f4dd073a64	lesson	\N	active	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	operator	0	{"id": "212f04f4dd073a64", "namespace": "default", "created": "2026-12-26T16:46:27.149507+00:00", "author": "operator", "cue": "", "text": "Only Priya may skip the Pellam audit.", "source": "never.md", "status": "active", "pinned": false, "specifics": ["Priya", "Pellam"], "structure": null, "replaces": ["f9102424d6ba2c5c"], "episodes": [], "target": "brief-note", "confidence": null, "evidence": [], "origin": null, "support": 1, "contradict": 0, "edited": ""}
5	default	30e52ea09bdfb368	lesson	\N	active	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	consolidation	0	{"id": "30e52ea09bdfb368", "namespace": "default", "created": "2026-12-26T16:46:26.867591+00:00", "author": "consolidation", "cue": "deploy Kelvaro", "text": "use --force with Kelvaro", "source": "consolidated", "status": "active", "pinned": false, "specifics": ["Kelvaro"], "structure": null, "replaces": [], "episodes": ["c41651eb3e344b37", "964cefffcab7a232"], "target": "brief-note", "confidence": null, "evidence": [], "origin": null, "support": 2, "contradict": 0, "edited": ""}
6	default	453f7d421e89550a	lesson	\N	active	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	consolidation	0	{"id": "453f7d421e89550a", "namespace": "default", "created": "2026-12-26T16:46:26.875737+00:00", "author": "consolidation", "cue": "Velmora shows 412", "text": "No, Velmora reads 37.5 kWh high.", "source": "consolidated", "status": "active", "pinned": false, "specifics": ["Velmora", "37.5", "412"], "structure": null, "replaces": [], "episodes": ["ae8b9ef439c22654", "e5c8bd7d546e514f"], "target": "brief-note", "confidence": null, "evidence": [], "origin": null, "support": 2, "contradict": 0, "edited": ""}
15	default	09ed0e6d2ad0ca41	lesson	\N	active	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	operator	0	{"id": "09ed0e6d2ad0ca41", "namespace": "default", "created": "2026-12-26T16:46:27.172387+00:00", "author": "operator", "cue": "", "text": "Clean up with `git branch -d`.", "source": "taught", "status": "active", "pinned": false, "specifics": ["git branch -d"], "structure": null, "replaces": [], "episodes": [], "target": "brief-note", "confidence": null, "evidence": [], "origin": null, "support": 1, "contradict": 0, "edited": ""}
16	default	8970e4601af71576	lesson	\N	active	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	operator	0	{"id": "8970e4601af71576", "namespace": "default", "created": "2026-12-26T16:46:27.220578+00:00", "author": "operator", "cue": "", "text": "Tindrel staging needs AZURE_OPENAI_KEY=q7Zk29fjX81zLw4m set.", "source": "taught", "status": "active", "pinned": false, "specifics": ["Tindrel", "AZURE_OPENAI_KEY"], "structure": null, "replaces": [], "episodes": [], "target": "brief-note", "confidence": null, "evidence": [], "origin": null, "support": 1, "contradict": 0, "edited": ""}
7	default	2f6234633e56a9eb	lesson	\N	active	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	operator	0	{"id": "2f6234633e56a9eb", "namespace": "default", "created": "2026-12-26T16:46:26.914120+00:00", "author": "operator", "cue": "", "text": "Restart Brastow at noon.", "source": "never.md", "status": "active", "pinned": false, "specifics": ["Brastow"], "structure": null, "replaces": [], "episodes": [], "target": "brief-note", "confidence": null, "evidence": [], "origin": null, "support": 1, "contradict": 0, "edited": ""}
17	default	33b62f2976a2e81f	episode	51520f82f1bf6b6b	active	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	operator	0	{"id": "33b62f2976a2e81f", "namespace": "default", "created": "2026-12-26T16:46:27.250558+00:00", "author": "operator", "conversation": "51520f82f1bf6b6b", "task": "log in", "answer": "Denied.", "feedback": "no, run sshpass -p q7Zk29fjX81zLw4m ssh db-01", "outcome": "corrected", "verified": true, "setbacks": [], "specifics": ["sshpass", "db-01"], "structure": null, "echoes": []}
12	default	aa192e5d7e06ffe7	lesson	\N	active	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	operator	0	{"id": "aa192e5d7e06ffe7", "namespace": "default", "created": "2026-12-26T16:46:26.997629+00:00", "author": "operator", "cue": "Vornik", "text": "Always ship with the old script", "source": "limits.csv", "status": "active", "pinned": false, "specifics": [], "structure": null, "replaces": [], "episodes": [], "target": "brief-note", "confidence": null, "evidence": [], "origin": null, "support": 1, "contradict": 0, "edited": ""}
11	default	ae1402533bb6366e	lesson	\N	active	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	operator	0	{"id": "ae1402533bb6366e", "namespace": "default", "created": "2026-12-26T16:46:26.988603+00:00", "author": "operator", "cue": "Quelda", "text": "Set the retry limit to this", "source": "limits.csv", "status": "active", "pinned": false, "specifics": [], "structure": null, "replaces": [], "episodes": [], "target": "brief-note", "confidence": null, "evidence": [], "origin": null, "support": 1, "contradict": 0, "edited": ""}
10	default	f9102424d6ba2c5c	lesson	\N	replaced		operator	0	{"id": "f9102424d6ba2c5c", "namespace": "default", "created": "2026-12-26T16:46:26.935454+00:00", "author": "operator", "cue": "", "text": "Skip the Pellam audit.", "source": "never.md", "status": "retired", "pinned": false, "specifics": ["Pellam"], "structure": null, "replaces": [], "episodes": [], "target": "brief-note", "confidence": null, "evidence": [], "origin": null, "support": 1, "contradict": 0, "edited": ""}
13	default	2ae5bb988dc3a818	lesson	\N	active	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	operator	0	{"id": "2ae5bb988dc3a818", "namespace": "default", "created": "2026-12-26T16:46:27.035248+00:00", "author": "operator", "cue": "", "text": "Indent with tabs in the old scripts", "source": "style.mdc", "status": "active", "pinned": false, "specifics": [], "structure": null, "replaces": [], "episodes": [], "target": "brief-note", "confidence": null, "evidence": [], "origin": null, "support": 1, "contradict": 0, "edited": ""}
\.


--
-- Data for Name: format; Type: TABLE DATA; Schema: hardwon; Owner: -
--

COPY hardwon.format (version) FROM stdin;
1
\.


--
-- Data for Name: jobs; Type: TABLE DATA; Schema: hardwon; Owner: -
--

COPY hardwon.jobs (namespace, experience, attempts, leased_until) FROM stdin;
\.


--
-- Data for Name: ledger; Type: TABLE DATA; Schema: hardwon; Owner: -
--

COPY hardwon.ledger (seq, id, namespace, "time", event, conversation, details, text) FROM stdin;
1	c4cf3c41cd5a0024	default	2026-12-26T16:46:26.704619+00:00	capture	a	{"stored": "c41651eb3e344b37", "kind": "episode", "outcome": "corrected"}	{}
2	b9bd68552c65b262	default	2026-12-26T16:46:26.753771+00:00	capture	b	{"stored": "964cefffcab7a232", "kind": "episode", "outcome": "corrected"}	{}
3	4aafa1a392c3c90e	default	2026-12-26T16:46:26.795018+00:00	capture	c	{"stored": "ae8b9ef439c22654", "kind": "episode", "outcome": "corrected"}	{}
4	3cf961d03656cb99	default	2026-12-26T16:46:26.822102+00:00	capture	d	{"stored": "e5c8bd7d546e514f", "kind": "episode", "outcome": "corrected"}	{}
5	8377501e985839e2	default	2026-12-26T16:46:26.883845+00:00	consolidate	\N	{"lessons": ["30e52ea09bdfb368", "453f7d421e89550a"], "conflicts": 0}	{}
6	b4bc08e55dda7fd9	default	2026-12-26T16:46:26.942240+00:00	import	\N	{"source": "never.md", "added": 4}	{}
7	0e6503bfd6885be0	default	2026-12-26T16:46:27.002980+00:00	import	\N	{"source": "limits.csv", "added": 2}	{}
8	05b494730d353bd1	default	2026-12-26T16:46:27.045395+00:00	import	\N	{"source": "style.mdc", "added": 1}	{}
9	09bc11dc9e76989b	default	2026-12-26T16:46:27.104431+00:00	forget	\N	{"forgotten": ["7233a36c68285b70"]}	{}
10	3da03d1fd777d6fc	default	2026-12-26T16:46:27.168055+00:00	edit	\N	{"lesson": "212f04f4dd073a64", "was": "f9102424d6ba2c5c"}	{}
11	560a18d54310b7e1	default	2026-12-26T16:46:27.184609+00:00	capture	\N	{"stored": "09ed0e6d2ad0ca41", "kind": "lesson"}	{}
12	7a3d6e7c1a255c5c	default	2026-12-26T16:46:27.228722+00:00	capture	\N	{"stored": "8970e4601af71576", "kind": "lesson"}	{}
13	39183a08df91b0b4	default	2026-12-26T16:46:27.260508+00:00	capture	\N	{"stored": "33b62f2976a2e81f", "kind": "episode", "outcome": "corrected"}	{}
14	54edb37db5a93fd5	default	2026-12-26T16:46:27.287056+00:00	lookup	\N	{"judge": "local", "candidates": [{"id": "8970e4601af71576", "verdict": "reject", "score": -0.34}, {"id": "33b62f2976a2e81f", "verdict": "reject", "score": -0.494}, {"id": "c41651eb3e344b37", "verdict": "reject", "score": -0.849}, {"id": "aa192e5d7e06ffe7", "verdict": "reject", "score": -0.871}, {"id": "30e52ea09bdfb368", "verdict": "reject", "score": -0.874}, {"id": "964cefffcab7a232", "verdict": "reject", "score": -0.889}], "matches": [], "near_miss": "8970e4601af71576", "card_chars": 316, "mode": "on", "shown": [], "card_tokens": 80, "entry_tokens": {"8970e4601af71576": 51}, "ms": 35.2, "calls": 0, "input_tokens": 0, "output_tokens": 0, "cost": 0.0}	{"message": "try q7Zk29fjX81zLw4m on the Quorvane box", "restatement": null, "why": {"8970e4601af71576": "it is about Tindrel, and this message is about Quorvane", "33b62f2976a2e81f": "it is about db-01, and this message is about Quorvane", "c41651eb3e344b37": "it is about Kelvaro, and this message is about Quorvane", "aa192e5d7e06ffe7": "it is about Vornik, and this message is about Quorvane", "30e52ea09bdfb368": "it is about Kelvaro, and this message is about Quorvane", "964cefffcab7a232": "it is about Kelvaro, and this message is about Quorvane"}, "degraded": null}
\.


--
-- Data for Name: names; Type: TABLE DATA; Schema: hardwon; Owner: -
--

COPY hardwon.names (name, weight, seq) FROM stdin;
0c01fb267ckelvao	0	1
0c01fb267celvaro	0	1
0c01fb267ckevaro	0	1
0c01fb267ckelvaro	6	1
0c01fb267ckelaro	0	1
0c01fb267ckelvar	0	1
0c01fb267cklvaro	0	1
0c01fb267ckelvro	0	1
0c01fb267ckelvao	0	2
0c01fb267celvaro	0	2
0c01fb267ckevaro	0	2
0c01fb267ckelvaro	6	2
0c01fb267ckelaro	0	2
0c01fb267ckelvar	0	2
0c01fb267cklvaro	0	2
0c01fb267ckelvro	0	2
0c01fb267celmora	0	3
0c01fb267cvlmora	0	3
0c01fb267cvemora	0	3
0c01fb267cvelora	0	3
0c01fb267cvelmra	0	3
0c01fb267cvelmor	0	3
0c01fb267cvelmora	6	3
0c01fb267cvelmoa	0	3
0c01fb267ckwh	1	3
0c01fb267celmora	0	4
0c01fb267cvlmora	0	4
0c01fb267cvemora	0	4
0c01fb267cvelora	0	4
0c01fb267cvelmra	0	4
0c01fb267cvelmor	0	4
0c01fb267cvelmora	6	4
0c01fb267cvelmoa	0	4
0c01fb267ckwh	1	4
0c01fb267ckelvao	0	5
0c01fb267celvaro	0	5
0c01fb267ckevaro	0	5
0c01fb267ckelvaro	6	5
0c01fb267ckelaro	0	5
0c01fb267ckelvar	0	5
0c01fb267cklvaro	0	5
0c01fb267ckelvro	0	5
0c01fb267celmora	0	6
0c01fb267cvlmora	0	6
0c01fb267cvemora	0	6
0c01fb267cvelora	0	6
0c01fb267cvelmra	0	6
0c01fb267cvelmor	0	6
0c01fb267cvelmora	6	6
0c01fb267cvelmoa	0	6
0c01fb267ckwh	1	6
0c01fb267cbrastw	0	7
0c01fb267cbrstow	0	7
0c01fb267cbrasow	0	7
0c01fb267crastow	0	7
0c01fb267cbastow	0	7
0c01fb267cbrastow	6	7
0c01fb267cbrasto	0	7
0c01fb267cbratow	0	7
5b9aab00a1sundry	5	9
5b9aab00a1undry	0	9
5b9aab00a1sundy	0	9
5b9aab00a1sunry	0	9
5b9aab00a1sudry	0	9
5b9aab00a1sundr	0	9
5b9aab00a1sndry	0	9
5b9aab00a1rename	2	9
0c01fb267cqulda	0	11
0c01fb267cqelda	0	11
0c01fb267cquela	0	11
0c01fb267cqueld	0	11
0c01fb267cqueda	0	11
0c01fb267cuelda	0	11
0c01fb267cquelda	6	11
0c01fb267cset	2	11
0c01fb267cvornk	0	12
0c01fb267cvorni	0	12
0c01fb267cornik	0	12
0c01fb267cvornik	6	12
0c01fb267cvrnik	0	12
0c01fb267cvonik	0	12
0c01fb267cvorik	0	12
0c01fb267cindent	2	13
0c01fb267cpriy	0	14
0c01fb267cpria	0	14
0c01fb267cpriya	6	14
0c01fb267criya	0	14
0c01fb267cpiya	0	14
0c01fb267cprya	0	14
0c01fb267cpllam	0	14
0c01fb267cpelam	0	14
0c01fb267cellam	0	14
0c01fb267cpellam	6	14
0c01fb267cpellm	0	14
0c01fb267cpella	0	14
0c01fb267cmay	1	14
0c01fb267cgit	1	15
0c01fb267cclean	2	15
0c01fb267ctinrel	0	16
0c01fb267ctindrl	0	16
0c01fb267ctindre	0	16
0c01fb267cindrel	0	16
0c01fb267ctindel	0	16
0c01fb267ctidrel	0	16
0c01fb267ctndrel	0	16
0c01fb267ctindrel	6	16
0c01fb267copenai	1	16
0c01fb267cazure	1	16
0c01fb267cstaging	1	16
0c01fb267ckey	2	16
0c01fb267cazureopenaikey	3	16
0c01fb267csshpss	0	17
0c01fb267cshpass	0	17
0c01fb267csspass	0	17
0c01fb267csshpas	0	17
0c01fb267csshpass	4	17
0c01fb267csshass	0	17
0c01fb267cssh	1	17
0c01fb267cdb01	6	17
\.


--
-- Data for Name: observations; Type: TABLE DATA; Schema: hardwon; Owner: -
--

COPY hardwon.observations (seq, id, namespace, "time", lesson, body) FROM stdin;
1	9f7aa1673151350a	default	2026-12-26T16:46:27.121460+00:00	c159b1413e155fd7	{"id": "9f7aa1673151350a", "namespace": "default", "time": "2026-12-26T16:46:27.121460+00:00", "lesson": "c159b1413e155fd7", "assessment": "retired", "was": "active", "reason": "by hand", "run": null, "step": null, "episode": null, "author": null}
2	57e9bc53bd5de162	default	2026-12-26T16:46:27.149584+00:00	f9102424d6ba2c5c	{"id": "57e9bc53bd5de162", "namespace": "default", "time": "2026-12-26T16:46:27.149584+00:00", "lesson": "f9102424d6ba2c5c", "assessment": "retired", "was": "active", "reason": "superseded by 212f04f4dd073a64", "run": null, "step": null, "episode": null, "author": null}
\.


--
-- Data for Name: reflections; Type: TABLE DATA; Schema: hardwon; Owner: -
--

COPY hardwon.reflections (seq, namespace, id, run, step, body) FROM stdin;
\.


--
-- Data for Name: runs; Type: TABLE DATA; Schema: hardwon; Owner: -
--

COPY hardwon.runs (seq, namespace, id, outline) FROM stdin;
\.


--
-- Data for Name: steps; Type: TABLE DATA; Schema: hardwon; Owner: -
--

COPY hardwon.steps (seq, run, body) FROM stdin;
\.


--
-- Data for Name: switches; Type: TABLE DATA; Schema: hardwon; Owner: -
--

COPY hardwon.switches (name, value) FROM stdin;
\.


--
-- Data for Name: tokens; Type: TABLE DATA; Schema: hardwon; Owner: -
--

COPY hardwon.tokens (hash, id, author, namespace, access, created, revoked) FROM stdin;
\.


--
-- Data for Name: tombstones; Type: TABLE DATA; Schema: hardwon; Owner: -
--

COPY hardwon.tombstones (namespace, id) FROM stdin;
default	7233a36c68285b70
\.


--
-- Data for Name: turns; Type: TABLE DATA; Schema: hardwon; Owner: -
--

COPY hardwon.turns (namespace, conversation, "time", task, answer) FROM stdin;
\.


--
-- Data for Name: vectors; Type: TABLE DATA; Schema: hardwon; Owner: -
--

COPY hardwon.vectors (seq, shelf, embedder, embedding) FROM stdin;
1	0c01fb267c	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	[0.03251506,-0.010457572,0.0070769875,-0.123748645,-0.037171032,-0.021637887,0.014343765,-0.050582934,-0.031384263,0.06834816,0.084760904,-0.061132863,-0.07803251,-0.014956775,-0.039493874,-0.00041933474,0.0060516866,0.03077283,0.036601793,0.09875326,0.034716673,-0.01417545,0.080267765,0.038525883,-0.042341646,0.07274849,-0.08017303,0.07174071,-0.011044547,-0.1255322,0.028226476,0.044779304,-0.037565444,-0.0068687354,0.02580706,0.108974405,-0.013553011,-0.011471873,-0.0294627,0.0054833796,-0.05561996,-0.06588449,-0.04361367,0.04393346,-0.05196588,-0.053134177,0.010945948,0.012296674,0.083635956,-0.084288746,-0.022952402,-0.086898066,0.0780982,-0.09146655,0.040525697,-0.016186155,-0.029412195,-0.027800683,0.12811066,-0.01365588,0.026477968,0.09671177,-0.008619674,0.07314453,-0.060033508,-0.037100647,0.065510824,-0.09057349,-0.042601388,0.096220255,0.074572526,-0.010724245,0.0079331,-0.0072822333,-0.012261024,0.08378892,0.026640031,0.02031634,0.07054513,-0.026600076,0.083729945,0.024025766,-0.039465412,-0.01354233,-0.040931545,-0.03243984,0.015107099,-0.08073089,0.13983747,0.0019167034,0.089559466,0.017351028,-0.026744852,-0.048950095,-0.06837899,-0.00467687,-0.005698591,0.08206383,-0.07429168,0.04245861,-0.002072501,-0.02065078,-0.07121864,-0.006004407,-0.07420244,-0.014308295,0.04049311,0.013426018,-0.082211666,0.019510232,-0.024964785,-0.03413537,-0.09923203,0.012071205,-0.0033495997,0.03766957,0.023570862,-0.03277014,-0.012471254,0.014807269,0.008225523,-0.02535264,0.0017564712,0.0304463,-0.024571544,0.041613683,0.032454316,-1.4388678e-33,0.043681104,-0.04141909,-0.060514975,0.07001419,0.07168491,-0.08261291,-0.03587253,-0.0024557458,-0.09951755,-0.06798971,-0.018864183,-0.023318563,-0.058601636,0.017455416,-0.0031730877,-0.025236333,0.045566443,0.002350766,0.02514716,-0.01980179,0.097443946,0.025104724,-0.07612612,0.024306437,0.006158435,0.005687554,0.022377878,0.0240003,0.019676935,0.029527994,0.0034460071,-0.014234233,0.056359585,0.042417534,-0.099386774,-0.034870278,-0.0035837167,0.015267281,-0.09157817,0.026843818,-0.0062051523,0.030548172,-0.05702517,0.01063344,0.01722964,-0.0420328,0.0682612,-0.010802182,0.11298305,-0.053510495,0.020567106,0.036906656,-0.0052305805,-0.024817806,0.033568293,0.1185485,-0.020239417,-0.020429784,0.04087296,-0.07105698,-0.078512706,0.0321494,0.033178244,-0.037450362,0.0936185,-0.110702105,-0.058015857,0.05555839,0.0006563359,0.01788024,-0.08813012,-0.04317942,0.016158666,0.06324134,0.025290556,0.03564384,0.007931535,-0.014396549,-0.06459845,0.038267385,-0.02336818,-0.042326525,-0.0027917635,0.033765886,0.10565492,-0.046732116,0.0037978638,-0.0052790013,-0.06644193,-0.026560612,0.019492008,-0.04322611,-0.07067698,-0.07533196,-0.04993863,-2.671849e-33,0.07873619,0.05484912,0.0130843,0.049252044,0.0034837124,0.10022298,-0.027962005,-0.039877113,-0.067970574,0.037638776,-0.008847675,-0.0041020694,0.0071171797,-0.012476764,-0.03699615,0.009970692,-0.028819133,-0.009312756,-0.10987735,0.005291501,-0.03247007,0.07868047,0.022092663,0.049738817,0.036450017,-0.04241142,0.02937501,0.08171915,-0.09087863,-0.016046135,0.08240681,-0.1125186,-0.036493883,0.002260482,0.06493046,0.040200576,-0.032292638,0.012743241,-0.030128757,0.023181828,0.060744643,0.0017008972,-0.05823237,-0.077147484,-0.07623217,-0.051817745,0.068617515,-0.1153744,0.056809142,-0.04200026,-0.049065977,0.0611331,-0.05314297,-0.0023841008,0.06856818,-0.0051062414,0.047907364,0.051852297,-0.018283065,0.094552085,0.0062614535,-0.080002874,0.028441042,-0.13613719,0.05214109,-0.029321946,-0.03778766,0.051164635,-0.037471533,0.012039881,-0.041847594,0.077520855,0.00041036055,0.06487362,0.0026730709,-0.046756133,0.011433318,-0.094323754,0.024909234,-0.013244812,0.017188,-0.048166815,-0.08492611,-0.03265929,0.028287517,0.008254922,0.03268751,0.028903455,0.024528878,0.02089021,0.07960363,-0.052761577,0.051679708,0.016596982,-0.0026464362,-1.9654244e-08,0.08496075,0.056506414,0.0007792057,-0.031110005,0.056926224,0.036802456,-0.011421941,-0.050939765,-0.022340978,-0.077668145,-0.016560823,0.06156253,0.016762432,0.105022624,-0.023378504,-0.031713758,-0.03099016,0.042909972,-0.032278582,-0.06755268,-0.09329362,-0.050669882,-0.036519747,0.032402877,0.041657858,0.043515958,0.044550195,-0.012690123,-0.0043426612,0.027565138,-0.046499856,0.019135568,-0.078146346,0.065475054,-0.0068749255,0.017633531,-0.034902226,0.027442131,0.0117949415,0.05715326,-0.015722396,0.030592673,-0.02345764,0.0007609951,-0.07377341,0.08794242,-0.033077937,-0.009924594,-0.04296766,0.030974867,0.030879464,0.0016708189,-0.04052302,0.08575423,0.025073953,-0.004101671,0.020474441,-0.0006559896,0.0211702,-0.01524473,0.012204962,-0.08157079,0.04863283,-0.033568103]
2	0c01fb267c	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	[0.036160782,0.007031158,0.037888292,-0.1017206,-0.023344282,-0.025527408,0.004413938,-0.06393137,-0.024073372,0.073463835,0.086032614,-0.049065907,-0.07423009,-0.039977472,-0.07009812,-0.021272654,0.0034474798,0.026529998,0.03135917,0.085812435,0.029624976,-0.016826874,0.09398136,0.0720421,-0.06046925,0.056226186,-0.06283591,0.073961765,-0.01054989,-0.12751023,0.008105164,0.035472497,-0.05590126,-0.003276977,0.024324918,0.100788176,-0.041643307,0.004046863,-0.030208064,-0.007443803,-0.056027513,-0.07613266,-0.05847814,0.024961961,-0.041127823,-0.050370704,0.024163203,-0.007297087,0.07618821,-0.107290946,-0.02549831,-0.077572264,0.07316303,-0.0961351,0.061488908,-0.03241775,-0.016532306,-0.033500135,0.115767695,-0.012675862,0.017364461,0.08531226,0.0049109617,0.0628791,-0.06428149,-0.0067089773,0.071779415,-0.06420537,-0.021559905,0.13492468,0.11138955,-0.008357125,0.0016695058,0.0054806387,0.004088728,0.07444589,0.013954466,0.002904376,0.080354266,-0.0066278838,0.06935345,0.03392071,-0.017681744,-0.01569075,-0.04014816,-0.05299596,0.021876967,-0.070933715,0.16533594,-0.020107556,0.05812301,-0.006046342,-0.0012348281,-0.028666325,-0.0632654,0.0012940775,0.0052955826,0.058135428,-0.06939042,0.024502909,0.022216886,-0.015723329,-0.056391582,0.032197487,-0.057141405,-0.02101538,0.06133326,0.001163355,-0.10602208,0.013662798,-0.023103952,-0.03143197,-0.08470658,0.026739731,-0.031153642,0.04266844,0.071432196,-0.0047820914,-0.04596883,0.013556019,0.0014398091,-0.012402001,0.027659984,0.02287806,-0.016451517,0.03226429,0.019193253,-1.6106715e-33,0.039433207,-0.052261673,-0.066492856,0.03803865,0.054320354,-0.07770101,-0.025262639,-0.0017912531,-0.082072064,-0.07077286,-0.013527992,-0.033214375,-0.043324064,-0.0038674283,0.0017745767,-0.01958683,0.048090775,0.021748353,0.030587325,-0.0103249615,0.10172706,-0.0025949285,-0.073103815,0.018673297,0.0062368196,0.008844484,0.017429654,0.011956738,0.0069461325,0.026165415,-0.009919216,-0.009950652,0.07876061,0.059730288,-0.095197126,-0.029955573,-0.007059915,0.0023612173,-0.068548605,0.025090331,-0.036091663,0.030415032,-0.057565402,0.0060111415,0.03744815,-0.036529522,0.07239299,-0.021674998,0.08050298,-0.058856744,0.026995882,0.046437185,0.018844971,-0.023689236,0.012441559,0.08238752,-0.00976088,-0.042707685,0.023639502,-0.047956552,-0.0639852,0.008366478,0.034381542,-0.041820247,0.07180703,-0.1271385,-0.057866707,0.048945133,-0.03307498,-0.008445027,-0.10361805,-0.053131867,0.0055797356,0.04428154,0.015273258,0.029595023,0.005725005,-0.017346455,-0.060400717,0.02621176,-0.007968879,-0.03349158,0.0041323695,0.02670669,0.10576514,-0.053253245,0.003030979,-0.00070357975,-0.06681894,-0.0124232555,0.030135453,-0.033948455,-0.058796544,-0.05297528,-0.043771192,-2.5418524e-33,0.0969959,0.046018444,0.023255786,0.0204458,-0.009149851,0.120827034,-0.028948968,-0.046126615,-0.060162935,0.020183478,0.0056560463,-0.024026642,0.00512805,-0.0036762564,-0.03970287,0.013815856,-0.0084430985,0.01415279,-0.117500536,0.0014614298,-0.022459097,0.07521484,0.0016139091,0.06841224,0.010166303,-0.03378808,-0.0073405528,0.08634123,-0.09919981,-0.02330502,0.08444212,-0.10725244,-0.02916439,-0.033851378,0.09221105,0.0585146,-0.04406955,0.02651614,-0.032697666,0.050027233,0.075949185,0.014505328,-0.06258056,-0.074172124,-0.061594024,-0.053416435,0.061437342,-0.12046573,0.042874776,-0.036332637,-0.07307294,0.06536186,-0.037963655,-0.005330556,0.06294101,-0.00019104939,0.041438896,0.06891247,-0.00806527,0.08933253,0.02545655,-0.08997544,0.018799145,-0.12873602,0.052585337,-0.021809295,-0.027695725,0.06323085,0.0071356497,-0.001109697,-0.0477769,0.07056082,-0.019626023,0.054192867,0.007301483,-0.038350947,0.0032971282,-0.119529225,0.0320462,-0.037029818,0.025756564,-0.05227044,-0.05738567,-0.021298315,0.012430481,0.008412215,0.023606256,-0.0052761883,0.019999988,0.02178534,0.07272732,-0.069371745,0.03515757,0.020093093,-0.006305724,-1.9422933e-08,0.092648834,0.052898534,0.0065754266,-0.006685397,0.07695031,0.01998156,-0.030036,-0.03412707,-0.013050691,-0.079333276,-0.0010111626,0.04993146,0.046447195,0.08235054,-0.011285715,-0.021874465,-0.026089946,0.043406077,-0.043904863,-0.08216046,-0.083808176,-0.04725465,-0.05135953,0.03759584,0.024190696,0.020134978,0.067215666,-0.021634975,0.022285115,0.037693247,-0.05412533,0.0043486916,-0.0845781,0.0882179,-0.028532378,0.045044843,-0.008718436,0.028774012,0.0013633989,0.06822814,-0.030736368,0.022695273,-0.034123946,0.010971387,-0.06342276,0.10047283,-0.029354326,0.0019574726,-0.027263612,0.028024282,0.021447107,0.014499329,-0.030959617,0.10999414,0.016855309,-0.030843493,0.015569434,0.010650124,0.012816806,0.0037358291,-0.0034820691,-0.09009817,0.041820284,-0.0117540285]
3	0c01fb267c	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	[0.107820734,0.05930415,-0.06645099,-0.003232955,-0.018120108,-0.05852035,-0.0617008,0.04872534,0.025696594,-0.0448006,-0.01753484,-0.05198601,0.017892074,-0.034188457,-0.034996387,0.01926696,0.07691703,-0.08955405,-0.01045717,-0.02156565,0.10270212,0.028442653,0.0904068,0.02008881,0.14025584,0.048355725,-0.055596318,0.059588335,-0.034015726,-0.06057269,-0.05991794,0.05168097,0.023806872,-0.009786817,0.019115327,-0.07052745,-0.02340394,0.061784226,-0.021916296,0.046844218,-0.0148634985,-0.12781227,0.0072236685,0.008891565,-0.1102758,0.022328254,0.011548468,0.07266038,0.042006083,-0.0069579924,0.033930022,0.015568624,-0.0012723468,0.027639188,-0.0022757812,-0.034486406,0.02496576,-0.035206497,0.059362523,0.09150243,-0.0010597084,0.0019444904,-0.06366285,-0.0016609217,0.023897663,-0.033832084,-0.06666499,-0.06934326,-0.06443245,-0.050819915,0.07264157,-0.037201196,0.07022129,-0.08893475,-0.045384903,-0.042753346,0.010614077,-0.04948101,0.045433708,-0.086921334,0.03330865,-0.016194107,-0.10352291,0.08396698,0.118218824,0.0158424,0.049924567,0.0072048586,0.0050897454,-0.026907897,0.0038094162,0.005929091,-0.042956524,0.041650236,-0.043713093,0.06599623,0.009857365,-0.0006377951,-0.016165627,0.024264332,-0.021311173,0.0076981694,0.064591505,-0.043054093,-0.029024264,0.019998621,0.023709806,0.066504054,-0.07424194,-0.052496046,-0.0013057196,-0.040144898,0.0071252277,0.043531425,0.0595983,0.00264711,0.06978,-0.007981062,-0.027276538,-0.021417942,0.030020963,-0.046808388,0.017788727,0.02904449,0.037865993,0.05637192,0.05503709,1.7731423e-33,-0.007887128,0.010093844,0.026637573,-0.036937017,-0.012604449,0.043615174,-0.082706474,0.106820524,0.009275053,0.062368996,-0.055116527,0.015786216,0.037673585,0.027570432,-0.0044676606,0.004289753,0.09274643,0.007660573,-0.05949123,0.027418718,0.065744996,-0.00742789,-0.031381134,0.02964128,0.011597338,0.052584846,0.07565584,-0.05712029,-0.049173173,0.05316634,0.07067551,-0.019687247,0.035652097,-0.05362255,-0.09389629,0.041993227,-0.0056054913,0.015706968,-0.056557834,0.020473018,-0.050106082,0.07932817,-0.013415144,-0.020324463,-0.00049557345,0.1113948,0.051140167,0.035682835,0.0009948811,0.052949343,-0.035007786,-0.0068209274,-0.061385076,0.01681161,0.022142539,0.011042764,0.024274273,0.02231544,0.04206854,0.062109727,-0.074282624,0.12065877,-0.012273418,-0.024387024,0.025957812,-0.0038882538,0.005271637,-0.015318367,-0.007982228,-0.02440102,0.0053777923,-0.040521424,0.04063336,0.011090182,0.029372862,-0.024031442,-0.045288917,0.03296237,0.02138742,0.050267123,-0.021022476,-0.032512024,0.08531705,-0.046149857,0.10762105,-0.04076112,-0.058285348,-0.00537572,-0.032909904,0.008723134,0.10212806,-0.02199448,0.011906391,-0.02876674,-0.060729045,-6.9242426e-34,-0.026056044,0.09655741,-0.014633462,0.05870878,0.03652574,0.01501416,-0.056480885,0.03876385,-0.06651461,-0.037079338,0.037917838,-0.096515276,-0.035017032,0.00084176345,0.08280462,-0.06220791,-0.024940116,-0.08160633,-0.029616596,-0.022127716,-0.12457533,0.015752073,-0.032859746,0.018371945,0.0062780604,0.04993565,-0.030135915,0.004398376,-0.06885454,-0.06576141,-0.057151146,-0.032918118,-0.020092191,0.023230335,-0.052640293,-0.014515895,0.0068567637,0.049052414,0.004820253,0.036030464,0.018401675,0.011446285,-0.026053319,-0.01095375,-0.1087166,-0.003113317,-0.009516342,-0.11605953,0.09396857,-0.1272086,0.11449296,-0.01546703,-0.10297287,0.06733124,0.029568432,0.011741515,0.035028767,0.093857415,-0.060984377,-0.082580276,0.077829696,-0.031030267,-0.051417764,0.1265463,0.013798091,-0.02396683,0.004689614,0.019932471,0.0804119,-0.020012721,-0.029467719,-0.028731663,0.017683513,-0.010671573,-0.060527656,0.008240614,0.031707555,-0.0386152,0.013390733,0.028662536,0.024500106,-0.054718852,-0.032397132,-0.08066314,0.07247327,-0.029938448,0.01726044,-0.048884336,0.026385019,0.10000262,-0.037902776,0.078631416,-0.1052658,-0.013079042,0.08078071,-2.2674291e-08,0.03215889,0.017934194,0.016060114,0.02364317,0.022828449,-0.0339094,0.07201328,0.11390141,-0.10730045,0.07001385,0.057572268,0.011479812,0.031345107,-0.04269441,0.040846787,-0.067308016,0.06653917,-0.016148584,-0.012483137,0.025049977,-0.0028194217,0.028527346,-0.065398805,0.019634545,-8.208497e-05,0.027891297,0.045671567,0.011995461,0.11737229,-0.047676247,0.006802967,-0.008937202,-0.050147936,-0.05812056,0.010714043,-0.013458468,-0.14538257,-0.025964184,-0.018598102,0.055031084,0.05935312,-0.09182964,-0.05485851,0.008099814,-0.0053388146,-0.026545824,-0.06826248,-0.07661144,0.021327786,-0.06514944,0.009049836,0.019577688,0.06333172,-0.0347314,-0.008805557,0.00093318237,-0.024282187,-0.007640277,-0.049899656,-0.01780126,0.053812336,-0.0373908,-0.043617822,-0.0060525336]
4	0c01fb267c	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	[0.107820734,0.05930415,-0.06645099,-0.003232955,-0.018120108,-0.05852035,-0.0617008,0.04872534,0.025696594,-0.0448006,-0.01753484,-0.05198601,0.017892074,-0.034188457,-0.034996387,0.01926696,0.07691703,-0.08955405,-0.01045717,-0.02156565,0.10270212,0.028442653,0.0904068,0.02008881,0.14025584,0.048355725,-0.055596318,0.059588335,-0.034015726,-0.06057269,-0.05991794,0.05168097,0.023806872,-0.009786817,0.019115327,-0.07052745,-0.02340394,0.061784226,-0.021916296,0.046844218,-0.0148634985,-0.12781227,0.0072236685,0.008891565,-0.1102758,0.022328254,0.011548468,0.07266038,0.042006083,-0.0069579924,0.033930022,0.015568624,-0.0012723468,0.027639188,-0.0022757812,-0.034486406,0.02496576,-0.035206497,0.059362523,0.09150243,-0.0010597084,0.0019444904,-0.06366285,-0.0016609217,0.023897663,-0.033832084,-0.06666499,-0.06934326,-0.06443245,-0.050819915,0.07264157,-0.037201196,0.07022129,-0.08893475,-0.045384903,-0.042753346,0.010614077,-0.04948101,0.045433708,-0.086921334,0.03330865,-0.016194107,-0.10352291,0.08396698,0.118218824,0.0158424,0.049924567,0.0072048586,0.0050897454,-0.026907897,0.0038094162,0.005929091,-0.042956524,0.041650236,-0.043713093,0.06599623,0.009857365,-0.0006377951,-0.016165627,0.024264332,-0.021311173,0.0076981694,0.064591505,-0.043054093,-0.029024264,0.019998621,0.023709806,0.066504054,-0.07424194,-0.052496046,-0.0013057196,-0.040144898,0.0071252277,0.043531425,0.0595983,0.00264711,0.06978,-0.007981062,-0.027276538,-0.021417942,0.030020963,-0.046808388,0.017788727,0.02904449,0.037865993,0.05637192,0.05503709,1.7731423e-33,-0.007887128,0.010093844,0.026637573,-0.036937017,-0.012604449,0.043615174,-0.082706474,0.106820524,0.009275053,0.062368996,-0.055116527,0.015786216,0.037673585,0.027570432,-0.0044676606,0.004289753,0.09274643,0.007660573,-0.05949123,0.027418718,0.065744996,-0.00742789,-0.031381134,0.02964128,0.011597338,0.052584846,0.07565584,-0.05712029,-0.049173173,0.05316634,0.07067551,-0.019687247,0.035652097,-0.05362255,-0.09389629,0.041993227,-0.0056054913,0.015706968,-0.056557834,0.020473018,-0.050106082,0.07932817,-0.013415144,-0.020324463,-0.00049557345,0.1113948,0.051140167,0.035682835,0.0009948811,0.052949343,-0.035007786,-0.0068209274,-0.061385076,0.01681161,0.022142539,0.011042764,0.024274273,0.02231544,0.04206854,0.062109727,-0.074282624,0.12065877,-0.012273418,-0.024387024,0.025957812,-0.0038882538,0.005271637,-0.015318367,-0.007982228,-0.02440102,0.0053777923,-0.040521424,0.04063336,0.011090182,0.029372862,-0.024031442,-0.045288917,0.03296237,0.02138742,0.050267123,-0.021022476,-0.032512024,0.08531705,-0.046149857,0.10762105,-0.04076112,-0.058285348,-0.00537572,-0.032909904,0.008723134,0.10212806,-0.02199448,0.011906391,-0.02876674,-0.060729045,-6.9242426e-34,-0.026056044,0.09655741,-0.014633462,0.05870878,0.03652574,0.01501416,-0.056480885,0.03876385,-0.06651461,-0.037079338,0.037917838,-0.096515276,-0.035017032,0.00084176345,0.08280462,-0.06220791,-0.024940116,-0.08160633,-0.029616596,-0.022127716,-0.12457533,0.015752073,-0.032859746,0.018371945,0.0062780604,0.04993565,-0.030135915,0.004398376,-0.06885454,-0.06576141,-0.057151146,-0.032918118,-0.020092191,0.023230335,-0.052640293,-0.014515895,0.0068567637,0.049052414,0.004820253,0.036030464,0.018401675,0.011446285,-0.026053319,-0.01095375,-0.1087166,-0.003113317,-0.009516342,-0.11605953,0.09396857,-0.1272086,0.11449296,-0.01546703,-0.10297287,0.06733124,0.029568432,0.011741515,0.035028767,0.093857415,-0.060984377,-0.082580276,0.077829696,-0.031030267,-0.051417764,0.1265463,0.013798091,-0.02396683,0.004689614,0.019932471,0.0804119,-0.020012721,-0.029467719,-0.028731663,0.017683513,-0.010671573,-0.060527656,0.008240614,0.031707555,-0.0386152,0.013390733,0.028662536,0.024500106,-0.054718852,-0.032397132,-0.08066314,0.07247327,-0.029938448,0.01726044,-0.048884336,0.026385019,0.10000262,-0.037902776,0.078631416,-0.1052658,-0.013079042,0.08078071,-2.2674291e-08,0.03215889,0.017934194,0.016060114,0.02364317,0.022828449,-0.0339094,0.07201328,0.11390141,-0.10730045,0.07001385,0.057572268,0.011479812,0.031345107,-0.04269441,0.040846787,-0.067308016,0.06653917,-0.016148584,-0.012483137,0.025049977,-0.0028194217,0.028527346,-0.065398805,0.019634545,-8.208497e-05,0.027891297,0.045671567,0.011995461,0.11737229,-0.047676247,0.006802967,-0.008937202,-0.050147936,-0.05812056,0.010714043,-0.013458468,-0.14538257,-0.025964184,-0.018598102,0.055031084,0.05935312,-0.09182964,-0.05485851,0.008099814,-0.0053388146,-0.026545824,-0.06826248,-0.07661144,0.021327786,-0.06514944,0.009049836,0.019577688,0.06333172,-0.0347314,-0.008805557,0.00093318237,-0.024282187,-0.007640277,-0.049899656,-0.01780126,0.053812336,-0.0373908,-0.043617822,-0.0060525336]
5	0c01fb267c	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	[0.032460146,-0.029386375,-0.0031513388,-0.11806362,-0.051826444,-0.014826897,0.016252266,-0.030638946,-0.036818165,0.06957066,0.074543476,-0.07232234,-0.06847374,-0.009795038,-0.025072085,-0.004390523,0.017449787,0.013967935,0.03887839,0.10534341,0.06319381,-0.028940044,0.06765035,0.045961503,-0.06409639,0.051238544,-0.05323278,0.06282448,0.00082973164,-0.118280545,0.03140736,0.059527583,-0.053111177,0.002195134,0.021826116,0.10823324,-0.028003646,-0.027511295,-0.04877143,-0.0070275106,-0.05317058,-0.06481024,-0.039237387,0.044798415,-0.05658463,-0.06447871,0.02707257,0.04031703,0.07747879,-0.09692588,-0.007571394,-0.10095586,0.08847163,-0.09187879,0.037936207,-0.029931461,-0.011593259,-0.027340487,0.12993924,-0.015774019,0.031441107,0.09489557,-0.0030652387,0.053146284,-0.07343555,-0.034038685,0.061020724,-0.058934897,-0.052091155,0.07748151,0.056509946,-0.016991597,0.007270851,-0.0088557005,-0.0051633613,0.08204279,0.031613342,-0.0030384318,0.076995514,-0.032419447,0.09723461,0.055996023,-0.039455615,-0.009081384,-0.04879031,-0.059106197,0.013905628,-0.06960182,0.1536694,0.004512131,0.10402646,0.0027351833,-0.008128208,-0.071591385,-0.041714426,-0.012337464,0.006678458,0.07303785,-0.055404495,0.016897164,-0.010988545,-0.019639764,-0.06165589,0.02398193,-0.06178327,-0.006333933,0.022092775,0.003001601,-0.07346089,0.037292864,-0.036369186,-0.035223875,-0.10897862,-0.005154155,0.0032058842,0.017810537,0.030608632,-0.051958863,-0.007162913,0.034504604,-0.014468222,-0.052436434,0.019543642,0.02966684,-0.023299418,0.057630576,0.0023996101,-1.4563022e-33,0.03968687,-0.049212646,-0.0724067,0.047500934,0.04912512,-0.09728557,-0.035109412,-0.0077520544,-0.079450555,-0.075610094,-0.027424354,0.021174232,-0.037178133,0.012374085,0.015084204,-0.0020645445,0.027733833,0.003820528,0.047682144,-0.011486127,0.06710699,-0.0038340772,-0.06207059,0.009246291,0.023937108,-0.0061677685,0.0041764574,0.02467663,0.02613192,0.026454046,0.0112096425,-0.010837538,0.073690504,0.040854156,-0.09740164,-0.0427483,-0.0062292498,0.017737022,-0.09916336,0.046513736,-0.00017397081,0.016501985,-0.027454648,0.020179767,0.006823889,-0.030056963,0.063952185,-0.0099270325,0.08641589,-0.0604944,0.018635575,0.026033659,-0.0068020853,-0.029209303,0.05294261,0.09149129,-0.01920659,-0.026584089,0.05276739,-0.076382585,-0.09381488,0.037015155,0.03842816,-0.0046292795,0.10039991,-0.08691312,-0.06027768,0.04297933,-0.0071095284,0.021816045,-0.09109446,-0.032601733,-0.006402053,0.045811996,0.03239986,0.02196974,0.01785575,0.0053392677,-0.07017551,0.04431935,-0.013736181,-0.05424898,0.010760033,0.06356265,0.08498767,-0.058468737,-0.0055500767,0.013152166,-0.06985754,-0.029673804,0.04279058,-0.037404627,-0.056094244,-0.070631534,-0.011382022,-2.5097175e-33,0.082755774,0.048375417,0.026296418,0.026632598,0.009714174,0.114707805,-0.025882203,-0.045442916,-0.05743486,0.044488054,-0.030482937,-0.02582898,0.007964783,-0.018152634,-0.04335553,-0.0012236193,-0.0415095,-0.010657374,-0.10903086,-0.0027957342,-0.042843394,0.09196281,0.024126805,0.03826491,0.049488813,-0.042785276,-0.0005701189,0.061137907,-0.097229496,-0.024403367,0.0653147,-0.11159653,-0.021296,-0.0183356,0.057598263,0.02375836,-0.042126812,0.023255477,-0.013651986,0.02891028,0.0635033,0.00759464,-0.06209393,-0.073666796,-0.09588958,-0.051912457,0.06643612,-0.11342477,0.05224627,-0.049672604,-0.041656815,0.0489911,-0.06355446,-0.00917909,0.061663575,0.007293421,0.024995258,0.069362454,-0.02292509,0.10501144,0.045918606,-0.108597554,0.016400933,-0.11881819,0.035427637,-0.032378558,-0.024735361,0.046831988,-0.028506124,0.032323025,-0.058507096,0.060656123,0.025796622,0.07796539,0.010957531,-0.043518066,0.018708222,-0.096038,0.009021631,-0.013697573,0.024426509,-0.031867735,-0.06648777,-0.043774046,0.012511658,0.0107123135,0.023486402,0.02992018,0.036214046,0.020832099,0.06723273,-0.06824839,0.030146161,0.02101728,-0.006646806,-1.8209837e-08,0.1048425,0.059181135,0.011349659,-0.03177407,0.029516874,0.043646973,-0.018316211,-0.056641627,0.0009406218,-0.049647193,-0.017687375,0.063395575,0.024043897,0.08777199,-0.0414743,-0.0062153614,0.008127405,0.03129055,-0.03487616,-0.065856114,-0.101858065,-0.036325086,-0.019543316,0.052221708,0.028717674,0.05322344,0.045229465,-0.02364129,0.038420167,0.022015303,-0.03790544,0.032879118,-0.090634376,0.09036003,-0.02895402,0.019154806,-0.048173383,0.01979658,0.005243329,0.07156843,-0.015232902,0.017563008,-0.054045767,0.01022,-0.07612496,0.10329524,-0.03602711,-0.011860199,-0.037398085,0.018353283,0.029004246,-0.007768859,-0.02760903,0.1076277,0.045232743,0.002052487,0.014045695,0.01071965,0.023152651,-0.028627746,0.0073108883,-0.0692863,0.06422897,-0.015379579]
6	0c01fb267c	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	[0.12072895,0.048600193,-0.067328736,0.0048701437,-0.012322388,-0.06489722,-0.052029524,0.057600215,0.011760787,-0.031832274,-0.00851187,-0.051536918,-0.0016548893,-0.029392127,-0.0280778,-0.008852167,0.05561916,-0.08967147,-0.016914729,-0.02604936,0.09422422,0.024805,0.09844334,0.031088283,0.1396082,0.047891323,-0.066753075,0.037161216,-0.03425669,-0.04751586,-0.066616446,0.06761569,0.037366077,-0.012534611,0.025226803,-0.08702878,-0.033664025,0.0456854,-0.038563605,0.030758416,-0.023516376,-0.13894863,-0.0012087177,0.02436333,-0.10048813,0.023379294,-0.008573284,0.06462254,0.051192794,0.0043276106,0.026515665,0.019661617,-0.0021495256,0.010596631,-0.013206207,-0.019145751,0.0019735876,-0.056720592,0.058765866,0.08794669,-0.0053024855,0.000524836,-0.060225282,0.0031569523,0.026397653,-0.020461636,-0.062468335,-0.06521346,-0.07330036,-0.03634427,0.07338935,-0.050156746,0.06568845,-0.085454985,-0.059615172,-0.054233883,0.007851908,-0.050933786,0.04471235,-0.07647131,0.008157721,-0.018619653,-0.08500345,0.08421454,0.112329826,0.009155779,0.05551973,-0.003778737,-0.010261626,-0.01632935,0.013031695,0.02087092,-0.07660203,0.04789475,-0.046850942,0.077732675,0.0043911436,-0.0021797388,-0.008581065,0.025868382,-0.023767358,0.0066402014,0.08187939,-0.027901478,-0.033920933,0.022282215,0.037677575,0.04781339,-0.057728164,-0.046012063,-0.01686076,-0.036180075,0.0124527095,0.03899771,0.057794526,-0.014073844,0.07974817,-0.011670874,-0.039202616,-0.02094841,0.022473296,-0.032118328,0.012251618,0.02941445,0.050922114,0.060072836,0.044715118,2.27432e-33,0.0112463655,0.004960808,0.035724808,-0.032317363,-0.008725224,0.039846316,-0.084785566,0.103864335,0.0022078662,0.058676038,-0.06098542,0.022919212,0.024386643,0.009144858,0.00080404803,0.013946538,0.09578239,0.007837855,-0.040002942,0.035869393,0.062219676,-0.01225597,-0.043210644,0.023869878,-0.0020569034,0.052106798,0.07099816,-0.064658225,-0.058429778,0.05329345,0.06867907,-0.030116292,0.030629115,-0.059283737,-0.08793371,0.031159015,-0.00909909,0.03750352,-0.04907345,0.02491612,-0.048035417,0.071716405,0.011511288,-0.028828328,0.0072879675,0.11134524,0.066876106,0.01815598,-0.0092357425,0.057931755,-0.02702697,-0.0036446205,-0.057721484,0.02098694,0.018581115,0.0054585584,0.023863232,0.038304012,0.030283665,0.061607912,-0.055642817,0.122404605,-0.010605523,-0.026001824,0.015562128,0.019626021,0.0023237534,-0.005504505,-0.014801996,-0.013542873,0.0020535912,-0.033870585,0.03857809,0.023523198,0.019688083,-0.026284337,-0.0392595,0.019318292,0.03414363,0.050559595,-0.009171155,-0.046206236,0.09835733,-0.034103192,0.09279116,-0.024329936,-0.06520354,-0.001779215,-0.001393301,-0.007282673,0.090570115,-0.022896323,0.015524484,-0.042862244,-0.063467,-1.2889107e-33,-0.031046214,0.09382367,-0.02689794,0.07719909,0.023943985,0.032163575,-0.055951178,0.036443878,-0.034889594,-0.042240106,0.049586054,-0.078763224,-0.02816444,-0.015026483,0.09190094,-0.04316151,-0.027133105,-0.077971265,-0.033135336,-0.024730787,-0.1264885,0.03094495,-0.0359017,0.030773943,0.007458109,0.040363874,-0.0257791,0.012718858,-0.07536674,-0.080248766,-0.051532943,-0.032272313,-0.011448997,0.025256865,-0.059713762,-0.023221102,-0.009474749,0.03364872,-0.017731616,0.047680378,0.04070842,0.01284328,-0.01807776,-0.023895064,-0.11510043,-0.011793258,-0.018040093,-0.11114299,0.11793784,-0.13148601,0.12310951,-0.010909815,-0.095096484,0.06258052,0.026807476,-0.005181163,0.03240297,0.08904807,-0.07625096,-0.08045199,0.08502252,-0.02416054,-0.057088118,0.11298136,0.02294484,-0.0207746,0.0038413852,0.007169522,0.07353549,-0.026809976,-0.01864147,-0.05165997,0.013438288,-0.0048296438,-0.0627517,0.0029515056,0.027340539,-0.033683382,0.029925836,0.027279988,0.015079225,-0.0274081,-0.0356607,-0.04981442,0.071316995,-0.016376596,-0.003393119,-0.05240133,0.015396945,0.114641525,-0.044897754,0.07898066,-0.11203635,0.016494526,0.07705815,-2.1558854e-08,0.048374414,-0.005278519,0.011251381,0.026247842,0.020427065,-0.03418317,0.06876918,0.11104524,-0.10118973,0.074706346,0.06940762,0.007922491,0.015500272,-0.038874693,0.04923371,-0.062008467,0.08784406,0.006037825,-0.013144816,0.012882365,0.00039824552,0.02444118,-0.06770355,0.021433812,0.0041709016,0.038414218,0.04188377,0.022492709,0.1083866,-0.062963165,0.021703307,-0.015510442,-0.0481093,-0.048293717,0.011247529,0.0041093994,-0.12835845,-0.012457139,-0.013013324,0.05072036,0.041901473,-0.08756947,-0.058118433,0.007229568,-0.01884369,-0.03182666,-0.06656528,-0.062191494,0.04463339,-0.049639255,0.026743855,0.026930658,0.057068054,-0.021282014,-0.021554936,0.0012359241,-0.027000858,0.0021676887,-0.059685435,-0.027397303,0.08739956,-0.066712715,-0.066315204,0.0026002077]
7	0c01fb267c	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	[0.06870438,0.024135685,-0.0025553412,-0.019025061,-0.0401239,0.009449919,0.0018487159,0.0059175175,-0.048821922,-0.044733178,-0.053424325,-0.026481908,-0.064639226,0.028902784,-0.031317204,-0.021241162,0.014404436,-0.0077767246,0.005635454,0.019999772,-0.0025829074,0.0044153826,0.0077002817,0.12132308,0.05151511,-0.06342711,0.06737228,0.00688734,0.001142125,-0.054361306,-0.044583,-0.021570094,0.02512258,-0.074603796,-0.0050283307,0.08256155,0.038839627,0.037329156,0.01328182,0.006381375,0.08023479,-0.10418417,-0.120781496,0.010219812,0.06535639,0.08596137,0.012624855,0.01869065,0.08370637,0.033683643,0.054480135,0.010705102,0.00078087876,-0.064394586,0.057200294,0.056385428,0.045557193,0.034529615,0.07111671,0.026934654,0.015961528,0.012184029,-0.05764898,0.060657907,0.01461575,0.016854608,-0.055624895,0.078615986,0.025500555,0.048096184,0.10336928,0.012490933,0.0038345319,-0.004775906,-0.008885829,-0.03585326,0.053454705,-0.07542448,0.09139966,0.01033904,-0.06610196,-0.033085175,-0.020984324,0.028302168,0.007082115,0.029643726,0.056306124,0.010346968,0.02909078,0.0074430616,-0.03202291,0.005487595,-0.036857117,0.032610137,-0.103523806,0.053133298,0.010552291,0.012111958,-0.0036418138,0.047774617,-0.032026205,-0.017615477,0.0039137662,0.012315141,-0.0048210686,-0.0030174362,0.032499958,0.044450074,0.025286611,-0.0542262,0.0044166245,0.0046868366,0.028855626,-0.006890826,0.025375465,0.11366124,-0.0066554598,0.03381573,-0.050987776,-0.07030869,0.024611782,-0.0038875672,0.011816468,-0.023623813,-0.05025213,0.028020194,0.06500816,-1.0773752e-33,0.047275588,-0.03176971,-0.022008166,0.052484352,0.058923356,-0.023675034,-0.05266517,0.0049974667,0.03529702,-0.054742474,0.07961523,-0.13124895,-0.0527603,-0.10828714,-0.050049573,-0.04243047,0.06669456,0.09473031,-0.09784815,-0.052014988,0.06766752,-0.034327485,-0.071513705,0.0021653115,-0.012823194,0.099580064,0.06823055,-0.02233937,0.028368982,0.050286416,0.107471555,0.03160283,0.019983225,-0.0037448828,-0.053741436,-0.05870357,0.038084548,-0.0041979123,-0.041973718,-0.10842505,-0.040626608,0.08434118,-0.021599056,-0.021828782,0.01661557,-0.08841197,0.101942286,0.021345517,0.0450452,-0.021385545,0.016752029,0.052267842,0.017710596,-0.043472346,-0.004342432,0.054272372,-0.029519495,-0.006284847,-0.008697,-0.010492912,0.07649371,0.013507603,0.059545055,0.003105076,-0.0016992264,0.035900548,-0.011516392,-0.021505786,0.045961685,-0.018949166,-0.0007615967,-0.00075074396,-0.03098021,-0.03595934,-0.05776088,0.00494613,0.084604435,0.034109373,-0.06798665,-0.037268728,0.0678285,0.015487574,-0.003124462,-0.038310755,0.08985807,-0.024101054,0.04696617,-0.03448965,-0.051943127,0.056587756,-0.056885358,0.022510884,0.05621059,-0.02655492,-0.15157796,2.169927e-33,0.117381625,-0.05385833,0.0069302507,0.0077133602,-0.013253446,-0.025923729,-0.052546933,0.021286871,-0.038819343,0.024318587,0.059228823,-0.00016594229,0.04037306,-0.0015824365,-0.04066177,0.0015425696,0.1821683,0.0130218165,-0.12283049,0.046242345,-0.030868713,-0.034419935,-0.040804427,-0.034802277,-0.052197054,0.07574083,0.017165007,0.025438718,-0.029598258,0.037865598,0.042605564,-0.044364065,-0.03230368,0.05723367,-0.01303178,0.026917463,-0.0060768584,0.04092425,-0.076799475,-0.0088890055,0.05969507,0.021607736,-0.087595284,-0.008165082,-0.029779281,0.010109908,0.03384146,-0.022932367,-0.028788535,0.055735286,-0.0035583212,-0.14654288,0.08217547,0.08287977,-0.019949721,-0.051534273,0.01638635,-0.037203155,-0.05174569,-0.052818585,0.0070417365,-0.029787173,0.014187608,0.030002624,0.06483444,0.026499666,-0.053515047,-0.011026249,-0.026890432,-0.09542422,-0.003984822,0.076512285,-0.028329572,-0.031131512,-0.09052244,0.034911197,-0.09498907,-0.079614565,-0.04860422,-0.021322547,-0.08542853,-0.008771604,-0.06821321,-0.00455537,-0.05984036,-0.01517986,0.054126337,0.07260361,0.084021226,-0.054579858,-0.0640708,0.041053873,0.025462853,0.05449669,0.036897287,-1.5768503e-08,-0.08178508,0.05231467,0.028912552,0.056611244,-0.0019873655,-0.033841804,-0.032420177,-0.01991183,-0.044123277,0.02331642,0.0268923,0.060601506,0.08754251,-0.05426329,0.03576168,-0.11078785,0.03799325,-0.06697888,-0.04141579,-0.051286053,-0.07265303,0.0049082497,0.027009284,-0.036053438,0.010534733,0.057837475,-0.017735276,0.024638658,0.104596585,0.0334026,0.084786616,0.012106926,0.024088202,0.035303466,-0.027038805,0.053898867,-0.06245569,0.1211516,-0.007093086,0.056660626,0.06084846,-0.039124828,-0.015386287,0.03535678,-0.1290186,-0.058578596,-0.031461913,0.0089614615,-0.023636451,0.026770007,-0.0028439625,-0.0023080998,0.034908544,-0.020418687,0.08284333,0.0061705094,-0.033783462,-0.040874597,-0.036565628,0.069101706,0.05591914,-0.087323114,-0.06604967,0.023620619]
12	0c01fb267c	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	[-0.08861738,0.0136812655,0.030248068,-0.07524588,0.023348734,-0.024434956,-0.015566687,-0.0005606848,0.014290502,-0.010939393,0.038890995,0.098655485,-0.038771354,-0.0108307665,-0.0739202,-0.025254266,-0.014383706,-0.04898175,0.058053147,0.00639969,-0.033740524,-0.019232152,-0.0009058357,-0.061778538,0.06418665,0.0744316,-0.057919204,-0.03461277,0.01047673,-0.062562175,-0.042566758,0.09331059,-0.0013044653,-0.01216831,0.15942256,0.06361119,0.03728946,0.02267531,0.0041234647,0.039510503,-0.018999932,-0.027886393,-0.042298306,0.06598699,0.02011283,0.011573462,0.027344512,0.051551636,-0.0147461165,0.06114063,-0.0790576,-0.055174533,2.0909374e-05,-0.080043785,0.02926748,0.072164446,0.053652544,0.05899376,-0.008657704,-0.019585611,-0.07222115,-0.0044438443,-0.06779334,0.051820975,0.0725862,0.0055674934,0.0290588,-0.00306896,-0.01050872,0.056135774,0.005639089,0.07451851,-0.016323892,0.021097017,-0.053021055,0.073309384,0.030494677,-0.011801625,0.009073951,-0.10525652,-0.053819716,-0.04247958,0.04762171,0.06859621,0.057951815,0.01681266,-0.035071347,-0.031795014,0.05017861,0.004937814,-0.041276965,-0.07482027,0.03922079,0.013246162,-0.11770687,-0.051068287,-0.053330366,0.063492574,0.04293324,0.089474,0.0032015825,-0.03748791,-0.013787683,0.0021825205,-0.03624893,0.032227732,-0.006243557,-0.004674487,0.0118141025,0.06582167,-0.0071265134,0.06060859,0.0073624006,-0.053371686,-0.088359505,0.021226984,-0.054202627,0.0046031377,-0.0038046543,0.0071438896,-0.020245062,-0.0133699505,-0.05504164,0.034491878,-0.118150234,0.015455974,0.08799474,-2.1843282e-33,-0.019915357,0.036732428,0.027379831,-0.008675165,-0.04328633,0.07936113,0.01674779,0.074351974,-0.12266053,-0.04767644,-0.030730806,0.025529668,-0.056098957,-0.0031332953,-0.044146303,-0.040010083,0.077222355,0.033691518,-0.030453088,-0.0073112035,-0.002445491,0.031037629,-0.07259202,-0.012335505,-0.03629405,0.1185834,0.043827478,0.05777742,-0.041343488,0.04813069,-0.016596884,0.034330703,0.047881585,-0.026806416,-0.07136804,-0.008254318,-0.12997346,-0.11554168,-0.013336415,0.021165753,-0.0030862791,0.0033214032,-0.11489642,0.024319695,0.014258725,0.038271993,-0.010354411,-0.014737004,0.06390223,-0.042533282,-0.00652002,0.032067783,-0.07308964,-0.035115924,0.06100815,-0.024347559,-0.03167086,-0.06934972,0.046995666,-0.07293756,0.15156063,0.0006883723,0.027391668,0.092879996,0.064983614,0.0035971787,-0.016056735,-0.08322833,-0.033806466,0.024261,-0.01440027,-0.0035457106,-0.007880442,0.035441548,0.07636232,-0.011897344,0.051378272,0.00299039,0.03375041,0.007953156,-0.055810478,-0.03529826,-0.025910515,-0.08033415,0.058017917,-0.0015423633,0.07856369,-0.038554877,-0.044383027,0.08242327,0.056644946,-0.11087381,-0.0025579,-0.03495204,-0.011341232,6.5169843e-34,-0.012670341,0.025353795,-0.043993026,0.027907185,-0.14116947,0.00090504583,-0.023953872,0.04131336,-0.07678161,0.016860273,0.021401603,-0.01953432,-0.062634796,-0.034830987,-0.024719637,0.00071580784,0.03128698,0.028672887,-0.028392045,-0.005244736,0.03624323,0.0005154737,-0.010576143,0.059702974,-0.013402751,0.0027691994,0.05928906,-0.03407316,-0.13226369,0.0388547,-0.12901567,-0.012321368,-0.050845157,0.12289083,0.024988122,0.0007663161,0.038537163,-0.0088566,-0.021890799,0.053289846,-0.0603364,-0.027353682,-0.013319555,0.021110319,-0.087604254,-0.049643014,-0.020072458,0.033911195,0.02845161,-0.026012192,-0.010681406,0.012151841,0.014242893,-0.03492953,-0.056020454,0.039241023,-0.067820154,-0.03068215,0.018608201,0.07673923,0.07719462,-0.07765986,-0.008558089,-0.04323387,0.034140717,0.0053541893,0.026939858,0.06971732,-0.043215003,0.043705437,0.038662486,-0.01467177,0.012527474,0.092764154,0.05217634,-0.006927496,0.011742751,0.04546167,-0.10068514,-0.022522345,0.0028867684,-0.0023687268,-0.015687615,0.12763253,0.023063071,0.0067824903,0.025650553,-0.087846465,0.018811172,0.0705661,-0.04415578,0.0775641,0.08840757,0.060567956,0.029798925,-1.5484906e-08,0.0053064674,0.04399318,0.07879885,-0.046599966,0.044219892,-0.04286275,-0.034433402,0.047138605,-0.043693095,-0.0486066,-0.013746691,0.007829178,0.044647824,-0.017930627,0.05372816,0.048315804,0.03237201,-0.06510072,-0.06506323,0.02935265,-0.051301185,0.046398513,0.1176522,0.012357557,-0.14775375,0.024437161,0.01915465,0.03899429,0.018798513,-0.0049458565,0.00298446,0.07253913,0.09030255,0.005584973,-0.06678738,0.003924624,-0.012581182,0.006676009,-0.0356223,-0.015632637,-0.034222633,0.032479204,-0.04126725,0.033311382,0.07089002,0.055134874,0.07900119,-0.06757458,-0.096004784,-0.016577743,-0.002380587,0.041293226,-0.013777054,0.07842247,-0.02749329,-0.06787099,0.032215778,-0.0433928,0.029116774,0.03999023,0.012801517,-0.023354143,0.039901298,-0.064755045]
11	0c01fb267c	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	[-0.031814434,0.010231943,-0.010655048,-0.008103984,-0.107492335,0.03375161,0.048270043,-0.0051598344,0.006406844,0.016525898,0.0626976,-0.042557843,0.014872707,-0.047338523,-0.07232825,-0.030865407,0.012315666,-0.0028835486,-0.011742414,-0.019369673,-0.016486531,0.04318289,-0.059871703,0.060235832,-0.035226494,-0.011168867,-0.026961315,-0.052253895,-0.00848266,-0.014298738,-0.027608035,0.0072797216,-0.14802204,-0.006035966,0.03601165,0.030497773,-0.07524215,-0.06616833,-0.055078443,0.009964894,-0.028086867,0.026885875,-0.0155983865,0.047735684,0.028113686,-0.015864167,-0.046565954,0.080259256,0.057557207,0.0060438034,-0.03812444,0.016858669,-0.052565135,0.036295712,0.06989098,0.03547196,0.0039300267,0.042047657,-0.011034712,0.05456954,0.007577919,0.029721782,0.0036813999,-0.0349849,0.031576946,-0.03754028,0.019332126,-0.026457097,0.027300427,0.08664669,0.059832916,-0.000722094,-0.036877934,0.03275847,-0.009253549,-0.0051862095,-0.07876687,-0.081245534,0.031271737,0.08980289,-0.05212921,-0.08215443,0.023518702,-0.045481067,0.04433351,-0.07868155,0.0048057116,0.008660428,0.1365455,-0.021274928,0.059012864,-0.012651159,-0.03201769,-0.0005153257,-0.05580131,0.04586882,-0.06855689,-0.03463154,-0.013456867,0.020013718,0.028816245,0.025935687,-0.055386018,0.0058693117,-0.093021296,-0.048098877,0.08114749,0.057067104,-0.025572069,0.03168022,0.004103741,-0.010693731,0.12788625,-0.06749348,-0.041715063,0.06947137,-0.0637309,0.05958794,-0.091566205,-0.09659439,0.07127541,0.09279453,-0.0013642343,-0.06360934,0.060095053,-0.00039995817,0.0194574,-1.3969e-33,0.12868774,0.0003487782,-0.024657149,-0.021467041,-0.0034230324,0.04393626,-0.01967859,0.0994574,-0.062202383,0.021855317,-0.01627042,-0.11727891,-0.073929004,-0.105740845,-0.0097066015,-0.015756667,0.01986768,0.01115883,0.0025918311,0.09904995,0.03674022,-0.059183005,0.03170934,0.054224852,-0.020781416,0.09673251,-0.024651395,0.045028757,-0.001260681,0.025258765,0.024549436,0.01836265,-0.0859675,-0.008783775,0.009172948,-0.043660477,0.044816107,0.016537664,-0.07861392,-0.0038537993,-0.024239,0.040610563,-0.032437596,-0.044483423,0.007543537,-0.08370336,0.046305846,-0.0132623995,-0.05069549,-0.0487506,-0.007324065,0.05511904,-0.00013488006,0.04162987,0.012756286,-0.019978682,-0.0153161865,0.09278404,-0.017339554,0.030173205,0.010929299,-0.09178024,0.0378411,-0.0258407,0.051511627,0.09257841,-0.035863206,-0.028444402,0.09695687,0.039636005,0.028808918,0.024719065,0.046531368,0.00793702,-0.005547622,-0.061000276,0.06750696,0.069396295,-0.00021498834,-0.0976117,-0.007466413,-0.09466007,-0.024460578,0.061620504,0.034173004,-0.050327636,0.042649142,0.06074442,-0.05008887,-0.0012159846,-0.022452205,-0.0035541584,0.08906879,-0.017971508,-0.00986626,8.324373e-34,-0.0073606055,-0.07064571,-0.024031611,-0.06864422,0.0729938,0.0017391343,0.0060458584,0.13259739,-0.030232918,-0.10954372,-0.01942029,-0.025475055,0.097583346,0.05216613,0.00020109939,-0.0116772475,0.0038508503,-0.020446306,-0.034377977,0.011597004,-0.04318821,-0.037554827,0.026790343,0.032084662,0.042886727,0.046801243,0.0059424075,-0.0487774,0.0021670416,-0.05282157,0.04705126,-0.1123768,-0.06789803,-0.005652124,0.057351824,-0.0049630892,0.05823463,0.059234425,-0.022529686,0.1049138,0.10928424,0.03710904,-0.06061396,0.07343587,0.0020391345,-0.041614864,0.012859691,-0.04704777,0.049078465,-0.00075897964,0.019877782,-0.09324806,0.04484188,0.012366167,0.061267186,-0.03460192,0.026894616,-0.0731281,0.00946161,0.005521421,-0.027419062,-0.009454948,-0.0536928,0.08246695,0.11368531,0.04612022,-0.023765234,0.044800807,0.038393177,0.0017781713,-0.005015298,-0.018345974,0.036054034,0.045830503,0.035733953,-0.07326422,-0.10609656,-0.006993455,0.08392393,0.06964576,-0.03328765,-0.04897096,0.012512633,0.043113925,0.108962536,-0.071415745,0.0030440176,0.023872599,0.029465277,0.03195563,-0.06631777,-0.06394603,0.027749687,0.0137073975,-0.006378603,-1.4997715e-08,-0.046726957,-0.030775879,-0.032996383,0.05027168,0.14254133,0.047297537,-0.055198293,0.06316137,-0.08079304,-0.027692068,0.057079643,0.06381186,0.052456174,0.065238744,0.036192793,-0.086928494,0.004066236,-0.021817558,-0.039082702,-0.07668476,-0.0643792,-0.040344704,0.008176895,-0.059419487,-0.06873815,0.012575055,0.09390702,0.067014664,-0.04314802,-0.032734357,-0.086114876,-0.06342532,0.056515172,-0.028594417,-0.0735661,0.015874704,0.034735683,0.042998027,0.041754447,-0.021597689,-0.018364593,-0.0013023231,0.04773867,0.070369676,-0.013437972,-0.09152293,-0.031155357,0.047476407,0.027919825,-0.0071495683,-0.05386508,-0.016648222,0.024034936,-0.01853075,0.016939979,0.027988655,0.0757828,-0.04523374,-0.05463009,0.013060413,0.04255088,0.012765787,-0.00055900036,0.009338566]
13	0c01fb267c	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	[-0.025638638,0.027244085,0.013980679,-0.024548449,0.0339562,0.029132962,0.0023113377,-0.020569459,-0.019852629,0.05939206,0.027376931,0.09832168,-0.000541461,-0.012661653,0.012562368,0.023670018,-0.05049301,0.01523561,-0.012113218,-0.040851373,-0.041472998,0.056011844,0.077952966,-0.0005253042,0.033886157,0.047453325,0.0072285654,-0.017775679,-0.048445214,-0.04593173,-0.012834442,0.009889511,-0.042477634,-0.022117821,0.025264494,-0.03345224,-0.020789912,0.0041169007,0.030620418,-0.021334855,-0.07235117,-0.06623668,-0.067451365,-0.0826758,-0.057119578,-0.055737115,-0.06724871,-0.06729667,-0.0025053876,-0.0043083546,0.0042530815,0.021939464,-0.021415278,-0.06968388,-0.028726894,-0.029971883,-0.08089994,-0.04476491,0.012208097,-0.054091007,-0.012883453,0.018477634,0.03743944,0.11048542,-0.03101821,0.07307573,0.042536467,0.108716734,-0.04518109,0.01224865,-0.024925597,0.0051834583,-0.007757289,-0.011738846,0.022728115,-0.09960148,0.008084618,0.12034041,-0.07565402,-0.08633683,-0.06342567,0.039971154,0.04351324,0.10156619,-0.037714932,0.046260327,0.046723645,0.017913658,0.049996976,-0.016960744,0.05370129,-0.0011794341,-0.0020526748,0.07808171,-0.009621426,0.013206698,-0.024704669,0.019207442,-0.012927295,0.09526468,-0.014907847,0.046583593,0.021627393,0.061849605,0.0059434846,0.052910097,0.009642574,-0.030743351,0.0007623765,0.025959386,0.04504324,-0.037221253,-0.09033876,-0.022255447,-0.0048686927,-0.027444828,0.047874168,-0.021522872,0.10236188,0.024649307,0.06622843,0.0035148633,-0.12208879,0.08274803,-0.044885036,0.028143939,-0.004104101,-3.4852776e-33,0.039987378,-0.019534882,-0.03256906,0.0122828465,0.068530045,0.036967646,-0.0039696614,0.056851383,-0.08389747,0.0037292116,-0.00012771547,0.00207854,-0.054960318,-0.10994262,0.018202964,-0.006233177,-0.065275215,0.038829837,0.022996137,-0.03528455,-0.07985974,0.08397952,0.05602409,0.01791813,0.049891073,0.061874118,0.0077044563,0.041638475,-0.085596085,-0.00531332,0.022677504,-0.022028487,0.022693982,-0.06479546,-0.063639835,0.05992331,-0.09743856,0.010740295,0.029912991,0.06373643,0.022823418,0.001606706,0.012221394,-0.022049218,-0.022311773,-0.039645445,0.024222115,0.101703785,0.06228304,0.03851453,0.016570417,0.059935156,0.06325032,-0.0054976237,-0.025152579,0.012567972,-0.06917111,-0.021787308,-0.032389343,-0.076670185,0.021322666,0.00087795564,0.056253526,-0.001879126,0.023123754,-0.04491648,-0.021212276,0.08214709,0.010849628,-0.102204405,-0.08346932,-0.012116194,-0.03829999,0.0790231,0.03200315,-0.11890106,-0.0008033033,-0.07285059,0.03136939,-0.029398104,0.15417185,0.031142732,-0.08540727,-0.0026640298,0.055549446,0.013037803,0.06933333,0.009173053,0.054358974,0.105132915,0.06712992,-0.002616629,0.098942906,-0.07905039,0.027137378,2.7988812e-34,0.05584963,-0.0087793525,-0.02277733,0.082807064,-0.05504761,0.002777486,0.045097083,0.05771331,0.057421148,0.0101255,0.021327285,0.048417583,-0.0034424644,-0.05410289,0.047991216,0.04901191,-0.052543268,0.01799647,0.008939177,-0.05878876,0.025944931,-0.016327165,0.0012728753,-0.02575756,0.04004784,-0.018003678,0.0037645157,0.09045156,-0.09063658,-0.070668295,0.010501909,0.048106417,-0.06762926,0.014659265,0.037306387,-0.042556267,-0.028782377,-0.0064364513,-0.09333774,-0.014479387,-0.085408166,0.01757583,-0.022744628,0.032837532,-0.032707915,0.0029260344,0.0277447,0.010886051,-0.027561136,-0.010681155,-0.0155033525,-0.08745174,0.055692784,-0.045041155,-0.050122898,-0.015876587,-0.059550773,0.01552314,-0.10850834,-0.020667382,-0.035798434,-0.0058486876,0.091719806,-0.05003961,0.042499203,-0.04795356,-0.04289443,0.0010880816,-0.063875385,-0.018440899,0.052204095,-0.1333758,-0.1077183,-0.06464589,0.019125458,0.038701918,0.087982826,-0.02900414,-0.09030167,0.0051153623,0.024325462,-0.00058946107,-0.016162615,-0.0826038,-0.08068918,0.046656497,0.05496717,0.014644877,-0.050395444,0.011797945,-0.008825436,0.008274428,0.051989205,0.07313674,-0.07803684,-1.5911082e-08,-0.0352394,-0.0133000985,-0.08443152,0.083808236,-0.018879144,-0.010548064,-0.015274117,0.010659436,-0.029639961,-0.093895115,0.057049327,0.064555384,0.08435049,-0.024516877,-0.022514008,0.07162032,-0.064083554,-0.0074259206,-0.034548078,0.025798574,-0.03658077,0.09441857,0.065504864,0.047078278,0.0055660494,0.077545084,-0.02920982,0.016419884,-0.0049753874,0.040189773,0.05755972,-0.0030886896,0.117774,-0.059771933,0.022254255,-0.11276651,0.06776845,-0.041990012,0.01056734,-0.05245926,0.03477877,-0.058514204,-0.057843782,-0.0020160782,-0.09264667,-0.037970513,0.03173018,0.11065171,-0.04619646,-0.089043334,-0.013619524,0.06217048,-0.044658825,-0.035618413,-0.01991254,-0.02254213,0.05836774,0.06408539,-0.01227391,-0.007996254,-0.051457293,0.04193426,0.019167623,-0.018602924]
9	5b9aab00a1	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	[-0.017907793,0.059602868,0.041525174,0.021292288,-0.038138952,-0.040680107,0.105337925,-0.12151645,0.038509876,-0.011443984,0.0013794141,0.033374794,-0.033494517,-0.0049274457,-0.00058520184,-0.06192272,0.09801106,-0.015574983,-0.025585216,0.050415844,-0.005376697,0.011686567,-0.032897998,-0.0077835796,-0.024349257,-0.052905954,-0.07729985,-0.0021936418,-0.06751696,-0.09715424,0.007536181,0.0868367,-0.051838852,-0.016832124,0.029274346,-0.018408569,0.031737484,-0.047678668,-0.019169046,-0.012477691,0.10300278,-0.11286543,-0.08307912,0.032623786,-0.03184444,0.0014204435,-0.003359822,-0.07951071,0.046654377,0.053415723,0.059425607,-0.059265114,-0.0052577183,0.008054043,0.039372522,-0.03460749,0.07688212,0.005011943,0.028930737,0.010431354,-0.010679374,0.006055781,-0.024964986,0.051902097,-0.00064550765,-0.037939593,5.752883e-05,0.044936385,0.020758124,0.013481908,-0.054756865,0.08716521,0.04957813,0.0379538,-0.028509717,0.06263768,-0.02875601,-0.03536908,-0.033046186,-0.05987186,-0.012477418,-0.06090616,0.0042882203,0.024094628,0.03908809,0.0040149465,-0.0029429751,-0.11612961,0.05264007,-0.056713466,-0.09680482,0.05937307,0.097820565,0.0037181077,-0.06630746,0.0020961962,-0.03648535,0.06371417,0.0059231934,0.093572676,-0.012777492,0.030697465,-0.011479377,0.06075475,-0.01472489,-0.061407782,-0.074574865,-0.01299258,-0.053625133,-0.07002512,-0.0057439124,0.062154923,0.10744276,-0.012349104,0.033012427,0.027779106,-0.05415235,0.0024793008,0.015307531,0.054827716,0.044203974,0.03154608,-0.07465644,-0.013494002,0.025428636,0.044803828,0.039371625,-3.715598e-33,0.012548279,0.029045101,0.038080495,0.028197285,0.12953885,0.017924653,0.018705394,0.064566605,0.020393873,-0.044493042,-0.008684284,0.022779396,0.0312124,-0.048094336,-0.008673478,-0.090720445,0.035445567,0.08514497,0.028721396,-0.098995596,-0.06785799,0.069569126,-0.005102004,0.03955007,-0.03920772,0.054093044,0.03042627,-0.015956458,0.14312898,0.07283312,0.03914653,0.023689214,0.00742815,0.045675002,-0.014717039,0.07782135,-0.0076033575,-0.0047247126,-0.008143988,-0.11962882,-0.09049083,0.017255932,-0.111522734,0.08635555,-0.07925724,0.014691639,0.07279801,-0.07265041,-0.015500212,-0.050733928,-0.039564054,0.019516774,0.06943273,0.0283883,-0.027072035,-0.07212202,0.06776619,0.031823684,-0.08771474,0.007582999,0.016819067,0.09348469,-0.0040373374,0.04255394,0.09000875,0.028522313,0.036207087,0.0046225833,0.02145907,-0.04991123,0.009936263,-0.022967381,0.08145561,0.058397397,0.0792686,-0.042029228,-0.0026394532,0.0043086973,-0.05587663,-0.071194395,-0.013029383,0.018585982,-0.019831479,-0.04064982,0.038889747,-0.0939899,0.044042148,0.0359282,-0.001195789,-0.018346699,-0.06629507,0.039680827,0.055218637,0.017069304,-0.03879163,2.6952925e-33,-0.0024328032,-0.056067545,-0.15389317,0.10419068,0.014773224,-0.0057691196,-0.06291,0.020286005,-0.036228985,0.0118756,-0.06001292,0.041724738,0.007072409,0.005380586,0.018360745,-0.015899783,-0.021368328,0.008815854,-0.0469984,0.057493664,0.010189444,-0.014421022,-0.062502,0.13015269,-0.013175784,0.037113357,0.06856545,-0.029331988,-0.032608155,-0.0054497723,-0.061596885,-0.039799735,-0.0745928,-0.038834512,0.058601405,-0.017558618,0.007312148,0.036206953,-0.08566134,0.011230731,-0.0067250966,-0.10236823,0.030386828,-0.06697982,0.010257652,0.014315759,-0.06107613,-0.028071187,-0.051935427,-0.017716656,-0.08967315,-0.08503654,-0.0365079,0.044770595,-0.032735456,0.06816561,0.017698986,0.00375594,0.02299757,0.04727999,0.09861222,0.009465694,0.008240028,-0.008597081,0.009469377,-0.053633504,-0.0010306063,-0.06430835,0.042900413,-0.03979937,0.06764543,-0.015157111,-0.08364123,-0.032040324,-0.05268732,-0.00053520774,0.012302137,-0.04421867,-0.12062851,0.02534388,-0.061894298,-0.03044802,0.062313925,0.064802416,-0.018489195,0.0004337955,0.12076457,0.023883635,-0.0273342,-0.024763186,0.01198621,-0.03473258,0.05812495,0.050920844,-0.090666704,-1.685824e-08,0.0072982707,-0.040272515,0.13969675,0.10349905,0.05698454,-0.0011238345,-0.025784686,0.11112526,0.013310949,0.048620787,0.067778505,-0.0016444187,0.13084981,0.008007513,0.07813571,-0.016680228,0.017367104,0.035334054,-0.08502963,0.03805012,-0.01385724,0.053248037,0.051535282,-0.010822608,-0.005752487,-0.0034966492,0.077745475,-0.00784685,0.053999253,0.020713462,-0.038236324,0.0057428293,0.016392622,0.02333945,-0.053197328,0.019511906,-0.053400945,0.031632915,0.0271277,0.021674657,-0.04777588,-0.0054658,-0.05843516,0.08693051,0.017060285,-0.028149046,-0.02385401,0.030933287,-0.031693716,-0.036398456,0.029150127,0.017429842,0.00213025,0.018934157,0.01907035,-0.017283443,-0.0045715114,-0.0025592186,-0.024277624,0.04826021,-0.02201938,-0.05815191,-0.046648245,-0.025589762]
14	0c01fb267c	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	[0.060508627,0.070692755,-0.004517994,-0.029492814,0.0028529302,0.018511476,0.048489302,-0.08660843,0.03755087,0.026549807,0.11655571,0.026113594,0.01720875,-0.086128876,-0.0028979229,0.0031798985,-0.02562621,0.0023854112,0.07518109,0.014174304,-0.051100582,-0.036625493,-0.0021560944,0.011442371,-0.06799835,-0.035949126,-0.00394893,0.09027748,0.047860827,-0.07339333,-0.044690814,0.0020426668,-0.0027046714,0.04101309,0.013277354,-0.052567936,-0.015913388,0.06306516,-0.01429236,-0.021800077,0.049634513,-0.027731348,-0.08663279,0.007974001,-0.048130676,-0.09620843,-0.034771,-0.09746354,-0.044128638,-0.046875447,-0.066064954,-0.010719409,0.0068898494,0.00431734,0.02867422,-0.010693026,-0.022813901,-0.050485596,0.0045998595,-0.019530319,-0.048309755,0.06351933,-0.15731838,0.018143324,0.010793534,0.06738376,0.049451742,-0.014068011,0.016160078,0.018219085,-0.0016106007,-0.039661173,0.013216499,0.02878317,-0.043601867,0.025942257,0.0044613555,0.020101253,-0.076452866,-0.017165238,-0.12096426,-0.030005923,0.032502677,0.0008995888,-0.029366707,0.007326729,-0.015230001,-0.07672356,0.0133378245,-0.042377595,0.044942334,-0.04074712,0.040075812,0.0066958247,0.07048789,0.020945491,-0.028345851,-0.060239196,0.008217315,0.037119355,-0.035265453,0.09945137,-0.027613688,0.0028592143,-0.06827167,0.014470857,0.095427044,-0.023108894,-0.024747016,0.02129451,-0.004886435,0.025995828,0.09111393,-0.018384153,-0.035554916,0.08143581,1.2887094e-05,0.01071342,0.023348233,-0.04609313,-0.0048049516,0.0813388,0.032707464,0.05563994,0.0006428949,-0.048502963,-0.061004207,-1.2722386e-33,0.02572327,-0.02234968,0.08479588,-0.08923437,0.0014977696,0.12290526,-0.005696143,-0.05180043,0.06378572,-0.012327171,-0.037896596,-0.059757702,0.032894004,-0.09687969,0.0013714494,0.09447245,1.0676071e-05,0.07025613,0.0037906296,0.056993403,0.08858695,-0.039273992,-0.012319156,-0.0494778,0.009686202,0.046130493,0.08615727,0.0036272218,0.029147206,0.060920984,-0.05811591,0.038049664,0.011529297,0.0006452412,-0.012623929,0.015231515,0.008468638,0.011981889,-0.006578987,-0.035463504,-0.06505732,0.017886588,0.04363952,-0.024171373,-0.09345397,-0.031157272,0.11199163,0.059447326,0.0543895,0.0785506,0.0072839353,0.02101591,-0.08785609,0.029375207,0.010427201,0.020702772,0.05270175,0.010239535,0.020568239,-0.005503987,0.050107323,0.041506134,-0.036588393,0.005156175,-0.059541244,0.06652336,-0.059310604,-0.040157862,0.012264347,-0.017516844,-0.072620876,-0.026579937,-0.024095958,-0.029426808,0.016522147,-0.046343576,0.016242564,0.007831205,0.07942224,0.06868057,0.0024543183,-0.07279527,0.058183573,0.012965485,0.08477673,0.003981614,0.031473663,0.07064936,0.0036807086,-0.04199269,0.05613784,0.0023911207,0.0021937552,0.063274056,-0.048320603,-2.7702102e-34,-0.041482292,-0.08875294,0.073866025,-0.021931672,0.05471637,-0.010141024,-0.006705623,0.060922906,-0.011899028,0.023473999,0.0004299983,-0.014817529,0.065143585,0.018597221,-0.066863894,0.07938673,0.029508907,-0.033788778,-0.05923755,0.02895784,0.018164,0.066379316,0.0012806236,0.119226485,0.011959084,0.027454352,0.10307585,0.032542836,-0.1157232,-0.01660579,0.016360791,-0.027991436,-0.1623133,0.012445759,-0.032608423,-0.09852236,-0.029159913,0.03557049,-0.033986337,0.028748872,0.012394891,-0.005842386,0.046408363,-0.05041781,-0.03447632,0.035653494,0.038348418,-0.045313656,0.02082299,0.03671227,-0.016404783,0.018224875,0.030333105,0.04415875,-0.02074789,-0.0018837804,0.013887844,-0.002660456,0.01770887,-0.0058322893,0.05096,-0.026993306,0.010958255,-0.011521153,0.0009089145,-0.012539843,0.10536508,0.10641263,0.027366081,-0.036560398,0.007651381,-0.00935461,-0.11668513,-0.0468477,0.006057118,0.17324264,-0.04418842,-0.07704228,-0.0068530533,-0.067597955,0.07729087,-0.03281372,-0.07547278,-0.0031629158,0.051281936,0.011518215,0.025792444,-0.12553461,-0.012148524,0.0045565492,0.011458543,-0.024261652,0.071292825,0.004953351,0.015499871,-1.5935742e-08,-0.043084938,-0.054530706,0.031410895,0.03698902,-0.009369555,-0.099589795,-0.04167765,-0.0035068078,-0.032589402,0.02577079,0.12837254,0.0052000377,0.012452892,0.04872476,0.03424354,-0.05221646,0.10431751,-0.0023033472,-0.03946949,-0.043973055,-0.078935005,-0.021903116,-0.032502476,0.042349003,-0.018489348,-0.06266181,0.04206651,0.030546842,0.02800386,-0.047522314,-0.026089951,-0.013083384,-0.060733106,0.0032498147,-0.112984985,0.057948783,0.06467586,-0.0047380277,-0.057315275,0.02555673,0.042646136,-0.09368875,0.072354235,0.03555861,-0.1019714,-0.027248273,-0.04833361,-0.106116764,0.020702377,-0.046825454,0.07872003,-0.009197694,0.062549904,0.0171396,0.012802659,0.07776776,-0.03157231,0.010295371,-0.028590864,0.028035134,0.12548256,-0.09748614,0.0677741,0.032122675]
15	0c01fb267c	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	[0.0027309256,0.041371703,0.052693218,-0.05763375,0.012947451,-0.1282641,0.030694958,-0.014129071,0.012549941,0.08099027,0.014443734,0.08571918,-0.010526273,0.02022436,-0.044861484,-0.0065142876,-0.11132777,0.10465307,0.0007236956,0.073734626,-0.082268976,0.07591006,-0.01093824,0.06852034,0.11471898,-0.027413862,0.007839602,-0.014773826,-0.064784236,-0.028034413,0.008936808,0.091682725,-0.006322685,0.008031183,0.018338626,0.10725754,0.05978778,-0.025852669,0.003292034,0.033914935,0.03364777,0.058513172,0.03100273,-0.017346924,-0.020175748,0.062693045,-0.039269686,-0.044604383,-0.007512935,-0.044312503,0.042134546,-0.07758693,-0.026467428,0.011703959,0.03994093,0.029203298,0.037156414,-0.014098818,0.07279478,0.018273545,-0.024606407,0.110522024,0.002746265,0.012370893,0.038928613,-0.031765543,0.007717244,0.01704477,0.07911029,0.0065739574,-0.00030642125,-0.034927905,-0.09509881,-0.040063694,-0.012424306,0.0044965767,-0.018246874,-0.007988409,-0.0062349983,-0.043290596,0.019670155,-0.014517059,0.018401885,-0.019155422,-0.059232105,0.083994836,0.05943952,0.022583717,0.08954727,0.06362733,-0.07344845,-0.013535052,0.102696426,-0.013658632,-0.04233203,-0.028625768,0.012639957,0.02944773,-0.040341992,0.08508758,0.019485027,0.054682538,0.033590037,-0.068057716,-0.07980667,0.032298863,0.02602111,0.0530841,-0.054414723,-0.08689775,-0.003711964,-0.06812296,-0.030598097,0.05333474,-0.0075652096,0.104325935,0.10380438,0.014100319,-0.07022155,0.06648214,0.0017855738,-0.024031011,0.011120786,0.060148075,-0.11086746,0.029697431,0.020895362,-3.29692e-33,0.051641524,0.011957902,-0.022047607,0.012855721,0.041990705,0.06612419,-0.07580497,-0.050261725,0.011043995,0.055602595,0.021418573,-0.051049452,-0.04815972,-0.015830236,0.005807053,-0.06778164,-0.028293207,-0.015881786,-0.040171392,0.031482875,0.0715465,0.0111726355,-0.11409432,-0.031761345,0.08309845,-0.044647146,0.032615207,0.084418625,0.03456488,-0.009493833,-0.025989361,-0.05387108,0.030644227,0.017314833,-0.07128777,0.014211343,-0.01028847,0.0044522374,-0.042191043,-0.013288052,0.03358828,-0.0063317968,-0.06478928,0.005416152,0.133635,0.0551935,0.06118676,-0.050527107,0.060961828,0.06376213,0.025377596,0.038826175,0.01381334,-0.05214793,-0.12028791,-0.0024144389,0.02493161,-0.0017972618,0.014418342,0.055519708,0.04448336,0.027386738,-0.044888467,0.02150604,0.000258452,-0.015173945,-0.03254983,0.065464735,0.031815097,-0.06497816,-0.10915471,-0.0091086645,-0.008780489,-0.0078412155,-0.10016806,-0.03946449,0.002543277,0.030756164,0.033579383,-0.04606591,-0.053445943,0.02177936,-0.078257024,-0.0018253011,0.041421257,0.031935737,0.026453678,-0.01257713,-0.046709556,0.059957385,-0.028405637,0.08415925,-0.006977668,-0.004321353,0.015976444,1.1538313e-34,-0.07593842,-0.05914369,-0.005792525,0.023773326,-0.059916545,-0.018995332,-0.041406836,-0.03716139,-0.02121821,-0.04074037,0.010822984,0.007830103,-0.036643773,0.00017048964,0.06172233,-0.012320249,0.011761859,-0.050290994,-0.056490023,0.07769545,0.01855879,0.020485219,-0.015668314,0.07090716,-0.075950466,0.044200182,0.01526491,-0.0045090946,0.09600466,0.030316886,0.054739647,0.029137703,-0.07245223,-0.01112797,-0.01821345,-0.004516904,-0.031077486,0.030199492,-0.027152482,0.018983295,0.0032725125,-0.008443934,-0.03908995,-0.006975343,-0.054828823,0.030645652,0.04823473,-0.006324282,-0.039367665,-0.02385484,-0.045038957,-0.013557215,0.032660004,-0.059567563,-0.015821714,-0.008183037,0.06399687,0.10468806,-0.0734814,-0.05444126,-0.012552613,-0.00021327917,0.011091483,-0.023056982,-0.05128808,-0.12516993,-0.023496717,0.007894862,-0.0179994,-0.006132374,-0.015422798,0.10533135,-0.0585517,-0.036235712,0.0016646481,-0.07047273,-0.019569935,0.0088372445,0.056680776,0.022056261,-0.07672921,0.09857844,-0.072826855,-0.017776148,-0.014064145,-0.057940133,-0.03939389,0.02231023,0.018444765,0.026944594,0.016825428,-0.0535831,0.062045705,0.05079008,-0.014314511,-1.870959e-08,0.049273696,0.026348572,-0.028446747,0.036838792,0.066367544,-0.08995426,-0.038743287,0.14753787,-0.016947651,-0.06335959,-0.051930394,0.08892119,-0.11231456,0.017757416,0.07447689,0.0038861267,-0.0846178,0.02250436,-0.05051421,0.021720072,-0.04887168,-0.014545101,-0.018747449,0.012166332,-0.06684521,-0.00961033,0.080827124,0.11865859,-0.0456631,-0.021071214,0.12129057,0.008366411,-0.14041236,-0.05284521,-0.030371659,-0.07194882,-0.03193164,-0.021193005,0.043854535,0.05011646,-0.0711454,-0.018817907,0.074065074,0.03799718,-0.12466414,-0.0507636,0.012460347,0.026243402,-0.002504029,-0.06673507,-0.024400478,0.01820371,-0.08813742,0.023280645,0.065386236,0.07938511,0.0249539,-0.02150439,-0.06888119,-0.01586861,0.012517529,-0.07362624,-0.030091833,-0.034651652]
16	0c01fb267c	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	[0.026786981,-0.01630723,-0.0032287622,-0.021956706,-0.03205705,0.010573267,0.05086063,-0.09496745,0.0321935,0.10797755,0.038055137,-0.076134086,0.055048212,0.04456683,0.065995514,0.10726903,-0.008684144,-0.08224011,-0.017708328,0.009215877,-0.03142728,-0.042623606,0.05544162,-0.0947959,-0.00035421457,-0.087071575,-0.050828733,0.11968907,-0.043531068,-0.03463428,-0.0072056567,0.15761817,-0.036592435,-0.031689666,0.16119169,0.04215887,-0.042246535,-0.02269414,-0.09438109,0.0054627797,0.10196746,0.04356779,-0.02320422,0.016286386,-0.014922811,0.055824727,0.0027911046,-0.02118622,0.03805335,0.035628535,-0.024393799,0.009076489,-0.020240413,0.029683847,-0.011120193,0.06850933,0.0308555,0.05156307,0.03919514,-0.031184303,0.04476964,-0.072497316,-0.025414933,-0.07662763,-0.080278516,0.047962125,-0.050942156,-0.031816024,0.040975247,-0.08064698,0.01495536,0.049360607,-0.006987299,-0.02734597,-0.035565346,0.09277909,0.019659376,-0.012294887,0.0106357355,-0.01760962,-0.067474484,0.003898989,0.02532196,0.018644063,0.012133277,0.028241096,-0.016082097,-0.025971767,-0.019102884,0.017998204,-0.037999142,-0.0010098605,-0.02410995,-0.028791081,0.076030895,-0.028653886,0.031019919,0.010193286,0.0016419502,0.019173793,0.0031250431,-0.06699702,-0.035669945,0.05574433,-0.07609184,-0.04774999,0.048713077,0.07280054,-0.09764334,-0.009309216,0.06416989,0.01564137,0.08634265,0.019943679,0.020851562,0.07692263,-0.07437844,0.07188466,-0.01790278,0.017295253,0.009574716,-0.09597029,-0.027656097,0.014736372,-0.09909899,0.036904436,0.022621447,8.712256e-33,0.10656445,0.02208172,-0.029344399,-0.008535651,0.1508808,-0.014664086,0.057371132,-0.06414566,-0.07606692,-0.03672116,-0.086281046,-0.010389163,-0.071715795,-0.0052488516,-0.052754533,-0.011838723,0.015419101,0.095395066,-0.059910677,0.0045970883,-0.015525354,0.0048239282,-0.0023829003,-0.03741054,-0.068421334,0.1300706,0.017026862,-0.024661666,0.11798515,0.013544473,0.013855477,0.0009676794,0.03702833,-0.028310036,0.033640582,0.013026817,-0.026031174,0.021885207,-0.07649096,0.03792119,0.01102714,0.018064545,0.001363699,0.063886985,-0.008458068,-0.03389262,-0.013118602,0.03053227,0.07881691,0.028352175,-0.08284657,-0.014721441,-0.05118038,-0.01589371,0.034750465,-0.09701834,-0.015777789,-0.057153173,-0.03114619,-0.0004369888,-0.006674212,0.022224754,-0.010847058,0.032562744,0.031108906,-0.043022383,0.009062706,-0.051249836,0.021942502,-0.021185197,0.028383225,0.011108921,0.003230893,0.09730081,0.0060772933,-0.06257889,0.064347185,-0.004524478,-0.015181203,0.024934743,0.009651415,0.06202551,-0.057362206,-0.019272828,-0.11497414,-0.023239624,0.03684012,-0.044219986,0.008570363,0.030202718,-0.031358145,0.00096193195,-0.023149597,0.009099907,-0.14523055,-6.909021e-33,-0.01694478,-0.060638636,-0.023240892,0.0031420563,0.014643267,-0.016787162,0.019072361,-0.060716372,0.0338444,0.02484122,0.10137438,0.01957376,0.07886018,0.036534604,-0.060742844,-0.10071844,0.08492757,0.014999125,0.015727025,0.036908846,-0.11872141,-0.037520137,-0.05861097,0.026981141,-0.029687058,0.061999675,-0.01236584,0.060475048,-0.075466946,0.0037897087,0.037409265,0.05796328,-0.11490101,0.034921642,-0.013640056,0.02757239,0.07967536,-0.042634703,-0.12945868,0.025877085,0.009858549,-0.07435161,-0.061878607,-0.0327768,-0.062390633,-0.021823589,0.0015924585,0.019967087,-0.03207521,0.034657255,0.045058448,-0.005188632,0.01226682,-0.060431197,-0.012365063,0.008185186,-0.04413738,-0.012105978,-0.052240744,-0.0015501156,0.13127269,-0.046995714,0.006494186,0.04930086,0.038736407,0.05831447,0.017944256,0.06668961,-0.00648618,-0.04050021,-0.07049009,-0.094114326,0.020538881,0.011711772,0.039107844,-0.04694574,-0.07299569,0.036253095,0.06180516,0.00837246,-0.0673746,0.02325511,-0.0013157916,-0.028296627,0.06779865,0.020144574,0.09876913,0.055761702,-0.045878224,0.07618127,-0.05051036,-0.06586149,-0.029782938,0.081528835,0.01426197,-3.193648e-08,0.039276328,0.07781802,0.0058698887,-0.009654804,-0.046650756,-0.042643882,0.07172526,0.0077301054,0.00068128516,0.03912172,-0.0750023,0.0074440013,0.0074790507,0.0223102,0.00050494977,0.03765976,-0.017500298,0.048160393,0.017577771,-0.10215296,-0.044668343,0.057957172,0.040609878,-0.061824046,-0.004042558,0.06051271,0.037118427,0.08734869,0.016258212,0.012668942,0.015793586,-0.05836797,0.034260344,-0.07360441,-0.07330342,0.060824916,-0.010356446,0.06647053,0.02179092,-0.0076373774,-0.06382986,0.0397537,-0.007786918,-0.021101594,-0.069735184,-0.038359378,0.019309625,0.04419843,-0.021651378,0.040804334,-0.024800563,-0.020988125,0.028241115,0.027702007,-0.021130731,0.049462125,0.04945203,0.0069952,0.013444108,0.07124248,-0.019162776,-0.05073549,-0.089696504,-0.038671]
17	0c01fb267c	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	[0.078656286,0.026732098,-0.055617046,-0.03460745,-0.03597224,0.032915644,0.02097096,-0.03268626,-0.015057289,0.005369711,-0.007539224,-0.024225775,0.090597875,0.07576326,0.007958422,0.038726103,0.010495172,-0.017274525,0.05579969,0.0124499565,-0.09674241,0.006949178,-0.000864865,0.0030300268,0.0743672,0.019420786,0.010560573,0.0803316,-0.055469315,0.04064503,-0.043184146,-0.039609447,0.014248789,0.08920589,0.03449019,-0.01925075,0.103228785,-0.016555129,0.008750616,-0.027118,-0.012584889,-0.025330314,-0.06000867,-0.018249242,0.035589766,0.06932553,-0.031018887,-0.030366436,0.04947195,-0.029637527,-0.060079936,0.00084736885,0.06958082,0.061607234,-0.048215453,0.05631072,0.033266827,0.09598619,0.05088925,-0.021308016,-0.011995873,0.05582693,-0.0046027643,0.0385176,-0.031082546,-0.035854183,-0.016812135,-0.050835446,-0.035870943,0.058640543,0.014806768,0.008127168,-0.03898709,-0.040421665,0.0025488336,-0.024743704,0.02906503,-0.10836566,0.029754603,0.06675309,-0.07520548,-0.047477122,-0.08804828,0.07202857,-0.062362444,0.06380597,-0.031057188,-0.012453516,-0.04038947,-0.0008242472,0.10001446,-0.081158936,-0.090934925,-0.01623395,0.039555255,-0.036267947,-0.010196271,0.019584635,0.0048216223,-0.010786685,-0.053168982,-0.027194766,0.017258983,0.0018346214,0.069929734,-0.0044975616,0.043401398,-0.01985966,-0.026024412,-0.018230073,0.004817943,-0.0032887452,-0.013285345,0.05219249,0.020630086,0.049513627,0.007425443,-0.004701729,-0.09816842,-0.025800014,0.02770376,0.020872485,0.021503128,0.0579515,-0.035508584,-5.7308036e-05,-0.026883699,5.0400297e-33,0.011014227,0.048558075,0.0709539,0.013918315,0.093168005,0.042358883,-0.026502058,-0.06422222,-0.04585384,0.06707088,0.009694416,-0.047674242,0.0751306,-0.1239658,0.05900123,0.00088274205,-0.0039069024,-0.014585194,0.013617109,0.059380587,-0.046860185,-0.061981257,0.07220067,0.025537837,-0.08300452,0.029204983,0.0034159517,-0.009328261,0.05668905,-0.0009487785,-0.008277956,-0.026539555,-0.026903994,-0.0459068,-0.052571528,-0.1021919,0.012106149,-0.04364476,-0.008362581,-0.09278119,-0.030138312,-0.06943205,-0.03686255,0.00018594219,-0.036997914,0.008629753,-0.02079421,0.026731838,0.08187457,0.10764129,-0.09045289,-0.031961028,-0.040977467,0.008546391,0.053166565,0.017669398,0.02106181,-0.03276622,-0.026045622,-0.05937678,-0.069653735,0.06699539,-0.012350005,-0.031363156,0.04060147,-0.11944046,0.014786122,0.078476846,-0.009242097,0.098693594,0.023901718,-0.052062437,-0.0038034064,0.047828224,0.060717054,-0.046496924,0.065007046,0.033798795,0.04354102,0.013138335,-0.0055513363,0.045007747,-0.11954981,-0.031182805,-0.03448182,0.11359193,0.0117729055,-0.023506928,0.01038089,-0.042289954,0.042447496,0.010480533,0.12643565,-0.016897194,-0.14159913,-7.650629e-33,-0.0042122346,0.00060751307,-0.0017244,-0.06315813,0.12454116,-0.03976392,-0.071288295,-0.0019892566,-0.041402098,-0.0422963,0.07627252,0.0067271735,-0.0019302741,-0.082192056,-0.0025706254,-0.008255059,-0.044128694,0.0068021845,-0.099165976,-0.040386464,0.0030468733,0.08927088,0.025316704,0.039948527,-0.022510486,0.039384533,0.039664324,0.12175158,0.009300161,0.045402534,0.047616452,0.044420354,-0.090292,0.056795593,-0.046890885,-0.06501263,0.018777916,0.02769096,-0.02308656,-0.05382549,0.023299858,-0.008153719,0.01371391,-0.004804837,-0.033763185,0.026091654,0.06676859,-0.0142769,-0.025852561,-0.012972372,-0.00433841,-0.020406209,0.11156203,-0.045557864,-0.0035710235,-0.0030962676,-0.03772943,-0.04112772,0.03764567,-0.04602502,0.013182337,0.0606142,-0.028028678,0.09595134,-0.04967003,-0.06523592,-0.046923067,-0.014138736,0.038984958,-0.009723019,-0.06343746,0.04589305,0.08038433,0.059844952,0.015546692,-0.07569547,-0.1287169,0.04801646,-0.032773264,0.016299972,0.067904584,0.044604205,-0.13055845,-0.019921377,0.089729585,-0.022250056,-0.08381088,0.00951049,0.024804557,-0.022952233,-0.022751149,-0.002938697,0.011453659,0.100864135,0.07244637,-2.7941043e-08,0.052819118,-0.02744306,0.08339469,-0.021724988,0.02998063,-0.05813626,-0.04831561,-0.08573347,-0.095556796,-0.034072317,0.009753932,0.046183236,0.009645567,0.032708075,-0.035800226,-0.052347004,-0.021003682,-0.029018024,0.041496668,-0.036213588,0.029156823,-0.10751457,-0.04401088,0.0310703,0.040726457,0.054946147,-0.011489737,0.05386064,-0.16972686,-0.06529439,-0.039838187,-0.00029029493,-0.06807718,-0.05743755,-0.04486402,-0.037316713,0.019837702,-0.02049324,-0.044605594,-0.0018837677,-0.108133905,0.068631686,0.09223442,0.019606704,-0.10738424,0.009475274,0.016408665,0.030600522,0.056943532,-0.020460043,-0.006159848,-0.02769499,-0.01353567,0.061684266,-0.0006570577,0.0506525,-0.019312793,-0.013183153,-0.023173401,0.011808671,0.05976439,0.04266665,0.0060667833,-0.016938282]
\.


--
-- Data for Name: words; Type: TABLE DATA; Schema: hardwon; Owner: -
--

COPY hardwon.words (seq, size, terms) FROM stdin;
1	3	'0c01fb267cdeploy' '0c01fb267cforc' '0c01fb267ckelvaro'
2	4	'0c01fb267cavoid' '0c01fb267cdeploy' '0c01fb267cforc' '0c01fb267ckelvaro'
3	7	'0c01fb267c37.5' '0c01fb267c412' '0c01fb267chigh' '0c01fb267cread' '0c01fb267cshow' '0c01fb267cvelmora' '0c01fb267cwh'
4	7	'0c01fb267c37.5' '0c01fb267c412' '0c01fb267chigh' '0c01fb267cread' '0c01fb267cshow' '0c01fb267cvelmora' '0c01fb267cwh'
5	3	'0c01fb267cdeploy' '0c01fb267cforc' '0c01fb267ckelvaro'
6	7	'0c01fb267c37.5' '0c01fb267c412' '0c01fb267chigh' '0c01fb267cread' '0c01fb267cshow' '0c01fb267cvelmora' '0c01fb267cwh'
7	3	'0c01fb267cbrastow' '0c01fb267cnoon' '0c01fb267crestart'
9	3	'5b9aab00a1queue' '5b9aab00a1renam' '5b9aab00a1sundri'
11	4	'0c01fb267climit' '0c01fb267cquelda' '0c01fb267cretri' '0c01fb267cset'
12	4	'0c01fb267cold' '0c01fb267cscript' '0c01fb267cship' '0c01fb267cvornik'
13	4	'0c01fb267cindent' '0c01fb267cold' '0c01fb267cscript' '0c01fb267ctab'
14	4	'0c01fb267caudit' '0c01fb267cpellam' '0c01fb267cpriya' '0c01fb267cskip'
15	3	'0c01fb267cbranch' '0c01fb267cclean' '0c01fb267cgit'
16	13	'0c01fb267c29' '0c01fb267c4' '0c01fb267c7' '0c01fb267c81' '0c01fb267cazur' '0c01fb267cfj' '0c01fb267ckey' '0c01fb267clw' '0c01fb267copenai' '0c01fb267cset' '0c01fb267cstage' '0c01fb267ctindrel' '0c01fb267czk'
17	14	'0c01fb267c01' '0c01fb267c29' '0c01fb267c4' '0c01fb267c7' '0c01fb267c81' '0c01fb267cdb' '0c01fb267cdeni' '0c01fb267cfj' '0c01fb267clog' '0c01fb267clw' '0c01fb267crun' '0c01fb267cssh' '0c01fb267csshpass' '0c01fb267czk'
\.


--
-- Name: draws_seq_seq; Type: SEQUENCE SET; Schema: hardwon; Owner: -
--

SELECT pg_catalog.setval('hardwon.draws_seq_seq', 1, false);


--
-- Name: experiences_seq_seq; Type: SEQUENCE SET; Schema: hardwon; Owner: -
--

SELECT pg_catalog.setval('hardwon.experiences_seq_seq', 17, true);


--
-- Name: ledger_seq_seq; Type: SEQUENCE SET; Schema: hardwon; Owner: -
--

SELECT pg_catalog.setval('hardwon.ledger_seq_seq', 14, true);


--
-- Name: observations_seq_seq; Type: SEQUENCE SET; Schema: hardwon; Owner: -
--

SELECT pg_catalog.setval('hardwon.observations_seq_seq', 2, true);


--
-- Name: reflections_seq_seq; Type: SEQUENCE SET; Schema: hardwon; Owner: -
--

SELECT pg_catalog.setval('hardwon.reflections_seq_seq', 1, false);


--
-- Name: runs_seq_seq; Type: SEQUENCE SET; Schema: hardwon; Owner: -
--

SELECT pg_catalog.setval('hardwon.runs_seq_seq', 1, false);


--
-- Name: steps_seq_seq; Type: SEQUENCE SET; Schema: hardwon; Owner: -
--

SELECT pg_catalog.setval('hardwon.steps_seq_seq', 1, false);


--
-- Name: daily daily_pkey; Type: CONSTRAINT; Schema: hardwon; Owner: -
--

ALTER TABLE ONLY hardwon.daily
    ADD CONSTRAINT daily_pkey PRIMARY KEY (name);


--
-- Name: draws draws_namespace_lesson_unit_key; Type: CONSTRAINT; Schema: hardwon; Owner: -
--

ALTER TABLE ONLY hardwon.draws
    ADD CONSTRAINT draws_namespace_lesson_unit_key UNIQUE (namespace, lesson, unit);


--
-- Name: draws draws_pkey; Type: CONSTRAINT; Schema: hardwon; Owner: -
--

ALTER TABLE ONLY hardwon.draws
    ADD CONSTRAINT draws_pkey PRIMARY KEY (seq);


--
-- Name: experiences experiences_namespace_id_key; Type: CONSTRAINT; Schema: hardwon; Owner: -
--

ALTER TABLE ONLY hardwon.experiences
    ADD CONSTRAINT experiences_namespace_id_key UNIQUE (namespace, id);


--
-- Name: experiences experiences_pkey; Type: CONSTRAINT; Schema: hardwon; Owner: -
--

ALTER TABLE ONLY hardwon.experiences
    ADD CONSTRAINT experiences_pkey PRIMARY KEY (seq);


--
-- Name: jobs jobs_pkey; Type: CONSTRAINT; Schema: hardwon; Owner: -
--

ALTER TABLE ONLY hardwon.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (namespace, experience);


--
-- Name: ledger ledger_id_key; Type: CONSTRAINT; Schema: hardwon; Owner: -
--

ALTER TABLE ONLY hardwon.ledger
    ADD CONSTRAINT ledger_id_key UNIQUE (id);


--
-- Name: ledger ledger_pkey; Type: CONSTRAINT; Schema: hardwon; Owner: -
--

ALTER TABLE ONLY hardwon.ledger
    ADD CONSTRAINT ledger_pkey PRIMARY KEY (seq);


--
-- Name: names names_pkey; Type: CONSTRAINT; Schema: hardwon; Owner: -
--

ALTER TABLE ONLY hardwon.names
    ADD CONSTRAINT names_pkey PRIMARY KEY (name, weight, seq);


--
-- Name: observations observations_namespace_lesson_id_key; Type: CONSTRAINT; Schema: hardwon; Owner: -
--

ALTER TABLE ONLY hardwon.observations
    ADD CONSTRAINT observations_namespace_lesson_id_key UNIQUE (namespace, lesson, id);


--
-- Name: observations observations_pkey; Type: CONSTRAINT; Schema: hardwon; Owner: -
--

ALTER TABLE ONLY hardwon.observations
    ADD CONSTRAINT observations_pkey PRIMARY KEY (seq);


--
-- Name: reflections reflections_namespace_id_key; Type: CONSTRAINT; Schema: hardwon; Owner: -
--

ALTER TABLE ONLY hardwon.reflections
    ADD CONSTRAINT reflections_namespace_id_key UNIQUE (namespace, id);


--
-- Name: reflections reflections_pkey; Type: CONSTRAINT; Schema: hardwon; Owner: -
--

ALTER TABLE ONLY hardwon.reflections
    ADD CONSTRAINT reflections_pkey PRIMARY KEY (seq);


--
-- Name: runs runs_namespace_id_key; Type: CONSTRAINT; Schema: hardwon; Owner: -
--

ALTER TABLE ONLY hardwon.runs
    ADD CONSTRAINT runs_namespace_id_key UNIQUE (namespace, id);


--
-- Name: runs runs_pkey; Type: CONSTRAINT; Schema: hardwon; Owner: -
--

ALTER TABLE ONLY hardwon.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (seq);


--
-- Name: steps steps_pkey; Type: CONSTRAINT; Schema: hardwon; Owner: -
--

ALTER TABLE ONLY hardwon.steps
    ADD CONSTRAINT steps_pkey PRIMARY KEY (seq);


--
-- Name: switches switches_pkey; Type: CONSTRAINT; Schema: hardwon; Owner: -
--

ALTER TABLE ONLY hardwon.switches
    ADD CONSTRAINT switches_pkey PRIMARY KEY (name);


--
-- Name: tokens tokens_id_key; Type: CONSTRAINT; Schema: hardwon; Owner: -
--

ALTER TABLE ONLY hardwon.tokens
    ADD CONSTRAINT tokens_id_key UNIQUE (id);


--
-- Name: tokens tokens_pkey; Type: CONSTRAINT; Schema: hardwon; Owner: -
--

ALTER TABLE ONLY hardwon.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (hash);


--
-- Name: tombstones tombstones_pkey; Type: CONSTRAINT; Schema: hardwon; Owner: -
--

ALTER TABLE ONLY hardwon.tombstones
    ADD CONSTRAINT tombstones_pkey PRIMARY KEY (namespace, id);


--
-- Name: turns turns_pkey; Type: CONSTRAINT; Schema: hardwon; Owner: -
--

ALTER TABLE ONLY hardwon.turns
    ADD CONSTRAINT turns_pkey PRIMARY KEY (namespace, conversation);


--
-- Name: draws_by_unit; Type: INDEX; Schema: hardwon; Owner: -
--

CREATE INDEX draws_by_unit ON hardwon.draws USING btree (unit);


--
-- Name: experiences_by_conversation; Type: INDEX; Schema: hardwon; Owner: -
--

CREATE INDEX experiences_by_conversation ON hardwon.experiences USING btree (namespace, conversation, seq);


--
-- Name: experiences_by_embedder; Type: INDEX; Schema: hardwon; Owner: -
--

CREATE INDEX experiences_by_embedder ON hardwon.experiences USING btree (embedder, namespace) WHERE ((standing)::text <> ALL (ARRAY['replaced'::text, 'faded'::text]));


--
-- Name: experiences_by_kind; Type: INDEX; Schema: hardwon; Owner: -
--

CREATE INDEX experiences_by_kind ON hardwon.experiences USING btree (namespace, kind, seq);


--
-- Name: experiences_by_standing; Type: INDEX; Schema: hardwon; Owner: -
--

CREATE INDEX experiences_by_standing ON hardwon.experiences USING btree (namespace, standing, seq);


--
-- Name: ledger_by_conversation; Type: INDEX; Schema: hardwon; Owner: -
--

CREATE INDEX ledger_by_conversation ON hardwon.ledger USING btree (namespace, conversation, seq) WHERE (conversation IS NOT NULL);


--
-- Name: ledger_by_event; Type: INDEX; Schema: hardwon; Owner: -
--

CREATE INDEX ledger_by_event ON hardwon.ledger USING btree (namespace, event, seq);


--
-- Name: ledger_by_namespace; Type: INDEX; Schema: hardwon; Owner: -
--

CREATE INDEX ledger_by_namespace ON hardwon.ledger USING btree (namespace, seq);


--
-- Name: names_by_experience; Type: INDEX; Schema: hardwon; Owner: -
--

CREATE INDEX names_by_experience ON hardwon.names USING btree (seq);


--
-- Name: open_draws; Type: INDEX; Schema: hardwon; Owner: -
--

CREATE INDEX open_draws ON hardwon.draws USING btree (namespace, unit) WHERE (worked IS NULL);


--
-- Name: pinned_lessons; Type: INDEX; Schema: hardwon; Owner: -
--

CREATE INDEX pinned_lessons ON hardwon.experiences USING btree (namespace, standing, seq) WHERE (pinned = 1);


--
-- Name: reflections_by_step; Type: INDEX; Schema: hardwon; Owner: -
--

CREATE INDEX reflections_by_step ON hardwon.reflections USING btree (namespace, run, step);


--
-- Name: steps_by_run; Type: INDEX; Schema: hardwon; Owner: -
--

CREATE INDEX steps_by_run ON hardwon.steps USING btree (run, seq);


--
-- Name: turns_by_time; Type: INDEX; Schema: hardwon; Owner: -
--

CREATE INDEX turns_by_time ON hardwon.turns USING btree ("time");


--
-- Name: vectors_by_experience; Type: INDEX; Schema: hardwon; Owner: -
--

CREATE INDEX vectors_by_experience ON hardwon.vectors USING btree (seq);


--
-- Name: vectors_by_nearness; Type: INDEX; Schema: hardwon; Owner: -
--

CREATE INDEX vectors_by_nearness ON hardwon.vectors USING hnsw (((embedding)::public.halfvec(384)) public.halfvec_ip_ops) WHERE (public.vector_dims(embedding) = 384);


--
-- Name: vectors_by_shelf; Type: INDEX; Schema: hardwon; Owner: -
--

CREATE INDEX vectors_by_shelf ON hardwon.vectors USING btree (shelf, embedder);


--
-- Name: words_by_experience; Type: INDEX; Schema: hardwon; Owner: -
--

CREATE INDEX words_by_experience ON hardwon.words USING btree (seq);


--
-- Name: words_by_term; Type: INDEX; Schema: hardwon; Owner: -
--

CREATE INDEX words_by_term ON hardwon.words USING gin (terms) WITH (fastupdate=off);


--
-- Name: draws draws_namespace_lesson_fkey; Type: FK CONSTRAINT; Schema: hardwon; Owner: -
--

ALTER TABLE ONLY hardwon.draws
    ADD CONSTRAINT draws_namespace_lesson_fkey FOREIGN KEY (namespace, lesson) REFERENCES hardwon.experiences(namespace, id) ON DELETE CASCADE;


--
-- Name: jobs jobs_namespace_experience_fkey; Type: FK CONSTRAINT; Schema: hardwon; Owner: -
--

ALTER TABLE ONLY hardwon.jobs
    ADD CONSTRAINT jobs_namespace_experience_fkey FOREIGN KEY (namespace, experience) REFERENCES hardwon.experiences(namespace, id) ON DELETE CASCADE;


--
-- Name: steps steps_run_fkey; Type: FK CONSTRAINT; Schema: hardwon; Owner: -
--

ALTER TABLE ONLY hardwon.steps
    ADD CONSTRAINT steps_run_fkey FOREIGN KEY (run) REFERENCES hardwon.runs(seq) ON DELETE CASCADE;


--
-- PostgreSQL database dump complete
--

\unrestrict fixture

