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
-- Name: aliases; Type: TABLE; Schema: hardwon; Owner: -
--

CREATE TABLE hardwon.aliases (
    namespace hardwon.word NOT NULL,
    alias hardwon.word NOT NULL,
    id hardwon.word NOT NULL
);


--
-- Name: changes; Type: TABLE; Schema: hardwon; Owner: -
--

CREATE TABLE hardwon.changes (
    seq bigint NOT NULL,
    namespace hardwon.word NOT NULL,
    id hardwon.word NOT NULL,
    mark hardwon.word NOT NULL
);


--
-- Name: changes_seq_seq; Type: SEQUENCE; Schema: hardwon; Owner: -
--

ALTER TABLE hardwon.changes ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME hardwon.changes_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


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
    is_rule integer CONSTRAINT experiences_pinned_not_null NOT NULL,
    body hardwon.word NOT NULL,
    is_guard integer DEFAULT 0 NOT NULL,
    custody hardwon.word DEFAULT ''::text NOT NULL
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
-- Data for Name: aliases; Type: TABLE DATA; Schema: hardwon; Owner: -
--

COPY hardwon.aliases (namespace, alias, id) FROM stdin;
default	460334905fa95547	e30d671ab295c6ad
default	100fe859fc7f146c	797d2e5e6e1801b7
default	1abc1f8383dd87b5	5012d487051121f8
default	db2d3b9a01d573f0	5012d487051121f8
other	678803c90b4e9fbd	9ce0ae9412bd7c4e
default	50555519f21f6903	cab4568679cd61a9
default	0186442e5a3b4c87	baab9243fb38b23e
default	904d0246fcb35c33	5224dc9a474435fd
default	da0f31ee2af9da76	c6c16a45893913af
\.


--
-- Data for Name: changes; Type: TABLE DATA; Schema: hardwon; Owner: -
--

COPY hardwon.changes (seq, namespace, id, mark) FROM stdin;
1			1d8c739550c448fb
2	default	e30d671ab295c6ad	f1c1bbc824d98465
3	default	3988ab62fc2457a5	fffe0e97efe210cf
4	default	ea657e8c5e23d35b	67369582d9291f81
5	default	797d2e5e6e1801b7	fc4d931c6736d42d
6	default	f6db06c0487b3e02	48eb57a3eca712c3
7	default	f6db06c0487b3e02	eede4ae6948f3609
8	default	63c3720e2cf19ca8	f2fd0cd83d0e88f2
9	default	5012d487051121f8	1a943ae83f2434a6
10	other	9ce0ae9412bd7c4e	40e686aaa914c0b3
11	default	cab4568679cd61a9	a977237222e06f24
12	default	baab9243fb38b23e	4a523946fc3f4415
13	default	5224dc9a474435fd	7a3ddbd012a517f9
14	default	c6c16a45893913af	f7208866a5344183
\.


--
-- Data for Name: daily; Type: TABLE DATA; Schema: hardwon; Owner: -
--

COPY hardwon.daily (name, day, count) FROM stdin;
\.


--
-- Data for Name: draws; Type: TABLE DATA; Schema: hardwon; Owner: -
--

COPY hardwon.draws (seq, namespace, lesson, unit, "time", shown, worked, reported) FROM stdin;
1	default	e30d671ab295c6ad	0d6115407496489a	2026-12-31T01:30:23.349336+00:00	1	1	2026-12-31T01:30:23.366796+00:00
\.


--
-- Data for Name: experiences; Type: TABLE DATA; Schema: hardwon; Owner: -
--

COPY hardwon.experiences (seq, namespace, id, kind, conversation, standing, embedder, author, is_rule, body, is_guard, custody) FROM stdin;
4	default	797d2e5e6e1801b7	lesson	\N	active	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	consolidation	0	{"id":"797d2e5e6e1801b7","namespace":"default","created":"2026-12-31T01:30:23.094528+00:00","author":"consolidation","cue":"The Velmora meter shows 412 kWh for March. What did we use?","text":"Velmora reads 37.5 kWh high, so it was 374.5.","source":"consolidated","status":"active","pinned":false,"specifics":["Velmora","37.5","374.5","412","37.5 kWh"],"structure":{"abstraction":"A source overstates every reading by a constant amount.","preconditions":["the reading comes from Velmora"],"not_if":["the reading was already adjusted"]},"replaces":[],"episodes":["3988ab62fc2457a5","ea657e8c5e23d35b"],"target":"brief-note","confidence":null,"evidence":[],"origin":null,"support":2,"contradict":0,"edited":"","paths":[],"sayings":[],"held":"","folders":[],"triggers":[],"action":"stop","conditions":[],"needs":[],"agents_only":false,"stepped_down":"","fix":null,"would_replace":"","proposes":"edit","would_merge":[],"other_guards":[],"versions":[],"stated":null}	0	import
3	default	ea657e8c5e23d35b	episode	b	active	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	operator	0	{"id":"ea657e8c5e23d35b","namespace":"default","created":"2026-12-31T01:30:23.079251+00:00","author":"operator","conversation":"b","task":"The Velmora meter shows 412 kWh for March. What did we use?","answer":"412 kWh, going by the meter.","feedback":"No, that's wrong. Velmora reads 37.5 kWh high, so it was 374.5.","outcome":"corrected","verified":true,"setbacks":[],"specifics":["Velmora","37.5","374.5","412"],"structure":null,"echoes":[],"outcome_given":false,"folders":[],"is_delayed":false,"is_passed_over":false}	0	
1	default	e30d671ab295c6ad	lesson	\N	candidate	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	reflection	0	{"id":"e30d671ab295c6ad","namespace":"default","created":"2026-12-31T01:30:22.670656+00:00","author":"reflection","cue":"reading a CSV file that a spreadsheet saved","text":"Open it as utf-8-sig, or the first column's name keeps the byte order mark.","source":"run r1, step csv","status":"candidate","pinned":false,"specifics":[],"structure":null,"replaces":[],"episodes":[],"target":"brief-note","confidence":0.8,"evidence":[{"worker":"ann","file":"csv__ann.transcript.jsonl","quote":"The file starts with a BOM, so I opened it as utf-8-sig."},{"worker":"bob","file":"csv__bob.transcript.jsonl","quote":"KeyError: the column invoice_id is missing"}],"origin":{"run":"r1","step":"csv","workers":["ann","bob"],"harness":[{"worker":"ann","input":"AGENTS.md","hash":"a1b2c3d4"},{"worker":"ann","input":"tools","hash":"0a0b0c0d"},{"worker":"bob","input":"AGENTS.md","hash":"a1b2c3d4"}],"digest":"8b2c70abc36efb69"},"support":1,"contradict":0,"edited":"","paths":[],"sayings":[],"held":"","folders":[],"triggers":[],"action":"stop","conditions":[],"needs":[],"agents_only":false,"stepped_down":"","fix":null,"would_replace":"","proposes":"edit","would_merge":[],"other_guards":[],"versions":[],"stated":null}	0	import
5	default	f6db06c0487b3e02	episode	c	replaced		operator	0	{"id":"f6db06c0487b3e02","namespace":"default","created":"2026-12-31T01:30:23.118299+00:00","author":"operator","conversation":"c","task":"The nightly build on ci-04 dies while linking. Why?","answer":"Clear the cache.","feedback":"still broken","outcome":"failed","verified":true,"setbacks":[],"specifics":["ci-04"],"structure":null,"echoes":[],"outcome_given":false,"folders":[],"is_delayed":false,"is_passed_over":false}	0	
10	default	baab9243fb38b23e	lesson	\N	active	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	operator	1	{"id":"baab9243fb38b23e","namespace":"default","created":"2026-12-31T01:30:23.278175+00:00","author":"operator","cue":"","text":"never add emoji to commit messages","source":"said","status":"active","pinned":false,"specifics":[],"structure":null,"replaces":[],"episodes":[],"target":"rules","confidence":null,"evidence":[],"origin":null,"support":1,"contradict":0,"edited":"","paths":[],"sayings":[{"quote":"never add emoji to commit messages","conversation":"e","time":"2026-12-31T01:30:23.278175+00:00"}],"held":"","folders":[],"triggers":[],"action":"stop","conditions":[],"needs":[],"agents_only":false,"stepped_down":"","fix":null,"would_replace":"","proposes":"edit","would_merge":[],"other_guards":[],"versions":[],"stated":null}	0	import
9	default	cab4568679cd61a9	lesson	\N	active	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	operator	0	{"id":"cab4568679cd61a9","namespace":"default","created":"2026-12-31T01:30:23.212822+00:00","author":"operator","cue":"","text":"Automobiles get refuelled each evening.","source":"taught","status":"active","pinned":false,"specifics":[],"structure":null,"replaces":[],"episodes":[],"target":"brief-note","confidence":null,"evidence":[],"origin":null,"support":1,"contradict":0,"edited":"","paths":[],"sayings":[],"held":"","folders":[],"triggers":[],"action":"stop","conditions":[],"needs":[],"agents_only":false,"stepped_down":"","fix":null,"would_replace":"","proposes":"edit","would_merge":[],"other_guards":[],"versions":[],"stated":null}	0	import
7	default	5012d487051121f8	lesson	\N	active	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	operator	1	{"id":"5012d487051121f8","namespace":"default","created":"2026-12-31T01:30:23.155916+00:00","author":"operator","cue":"","text":"Use spaces, für alle Dateien.","source":"taught","status":"active","pinned":false,"specifics":["Dateien"],"structure":null,"replaces":[],"episodes":[],"target":"rules","confidence":null,"evidence":[],"origin":null,"support":1,"contradict":0,"edited":"2026-12-31T01:30:23.178776+00:00","paths":[],"sayings":[],"held":"","folders":[],"triggers":[],"action":"stop","conditions":[],"needs":[],"agents_only":false,"stepped_down":"","fix":null,"would_replace":"","proposes":"edit","would_merge":[],"other_guards":[],"versions":[{"content":{"text":"Use tabs.","cue":"","target":"brief-note","pinned":false,"paths":[],"triggers":[],"action":"stop","conditions":[],"needs":[],"agents_only":false,"other_guards":[]},"author":"operator","edited":"","until":"2026-12-31T01:30:23.178776+00:00","writer":"person","was":null,"merged":[],"quotes":[],"stated":null,"undoes":""}],"stated":null}	0	import
8	other	9ce0ae9412bd7c4e	lesson	\N	active	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	operator	1	{"id":"9ce0ae9412bd7c4e","namespace":"other","created":"2026-12-31T01:30:23.196929+00:00","author":"operator","cue":"","text":"We use pnpm, never npm.","source":"taught","status":"active","pinned":true,"specifics":[],"structure":null,"replaces":[],"episodes":[],"target":"brief-note","confidence":null,"evidence":[],"origin":null,"support":1,"contradict":0,"edited":"","paths":[],"sayings":[],"held":"","folders":[],"triggers":[],"action":"stop","conditions":[],"needs":[],"agents_only":false,"stepped_down":"","fix":null,"would_replace":"","proposes":"edit","would_merge":[],"other_guards":[],"versions":[],"stated":null}	0	import
2	default	3988ab62fc2457a5	episode	a	active	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	operator	0	{"id":"3988ab62fc2457a5","namespace":"default","created":"2026-12-31T01:30:23.007903+00:00","author":"operator","conversation":"a","task":"The Velmora meter shows 412 kWh for March. What did we use?","answer":"412 kWh, going by the meter.","feedback":"No, that's wrong. Velmora reads 37.5 kWh high, so it was 374.5.","outcome":"corrected","verified":true,"setbacks":[],"specifics":["Velmora","37.5","374.5","412","37.5 kWh"],"structure":{"abstraction":"A source overstates every reading by a constant amount.","preconditions":["the reading comes from Velmora"],"not_if":["the reading was already adjusted"]},"echoes":[],"outcome_given":true,"folders":[],"is_delayed":false,"is_passed_over":false}	0	
6	default	63c3720e2cf19ca8	episode	c	active	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	operator	0	{"id":"63c3720e2cf19ca8","namespace":"default","created":"2026-12-31T01:30:23.139931+00:00","author":"operator","conversation":"c","task":"The nightly build on ci-04 dies while linking. Why?","answer":"The linker runs out of memory. Set LDFLAGS=-Wl,--no-keep-memory.","feedback":"That was it, the build is green now.","outcome":"worked","verified":true,"setbacks":[{"episode":"f6db06c0487b3e02","answer":"Clear the cache.","feedback":"still broken"}],"specifics":["LDFLAGS","no-keep-memory","ci-04"],"structure":null,"echoes":[],"outcome_given":false,"folders":[],"is_delayed":false,"is_passed_over":false}	0	
12	default	c6c16a45893913af	lesson	\N	active	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	operator	0	{"id":"c6c16a45893913af","namespace":"default","created":"2026-12-31T01:30:23.318691+00:00","author":"operator","cue":"","text":"Never force a push.","source":"taught","status":"active","pinned":false,"specifics":[],"structure":null,"replaces":[],"episodes":[],"target":"brief-note","confidence":null,"evidence":[],"origin":null,"support":1,"contradict":0,"edited":"","paths":[],"sayings":[],"held":"","folders":[],"triggers":[{"kind":"command","pattern":"git push --force","unless":[],"folder":"","learned_from":null}],"action":"block","conditions":[],"needs":[],"agents_only":false,"stepped_down":"","fix":null,"would_replace":"","proposes":"edit","would_merge":[],"other_guards":[],"versions":[],"stated":null}	1	import
11	default	5224dc9a474435fd	lesson	\N	active	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	operator	1	{"id":"5224dc9a474435fd","namespace":"default","created":"2026-12-31T01:30:23.303184+00:00","author":"operator","cue":"","text":"Indent with two spaces.","source":"taught","status":"active","pinned":false,"specifics":[],"structure":null,"replaces":[],"episodes":[],"target":"rules","confidence":null,"evidence":[],"origin":null,"support":1,"contradict":0,"edited":"","paths":["**/*.yaml"],"sayings":[],"held":"","folders":[],"triggers":[],"action":"stop","conditions":[],"needs":[],"agents_only":false,"stepped_down":"","fix":null,"would_replace":"","proposes":"edit","would_merge":[],"other_guards":[],"versions":[],"stated":null}	0	import
\.


--
-- Data for Name: format; Type: TABLE DATA; Schema: hardwon; Owner: -
--

COPY hardwon.format (version) FROM stdin;
5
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
1	e2cabf65126b0969	default	2026-12-31T01:30:22.631915+00:00	run	\N	{"run": "r1"}	{}
2	8f98eb5648f20265	default	2026-12-31T01:30:22.666765+00:00	model	\N	{"doing": "reflect", "run": "r1", "step": "csv", "calls": 1, "input_tokens": 0, "output_tokens": 0, "cost": null}	{}
3	e0cdd7cfdbe5e381	default	2026-12-31T01:30:22.985372+00:00	reflect	\N	{"run": "r1", "step": "csv", "result": "lesson", "gates": [], "lesson": "e30d671ab295c6ad"}	{}
4	354265468bda5390	default	2026-12-31T01:30:23.015406+00:00	capture	a	{"stored": "3988ab62fc2457a5", "kind": "episode", "outcome": "corrected"}	{}
5	17359eddbadce474	default	2026-12-31T01:30:23.024010+00:00	model	\N	{"doing": "enrich", "experience": "3988ab62fc2457a5", "calls": 1, "input_tokens": 0, "output_tokens": 0, "cost": null}	{}
6	5de7cb793779f44d	default	2026-12-31T01:30:23.085277+00:00	capture	b	{"stored": "ea657e8c5e23d35b", "kind": "episode", "outcome": "corrected"}	{}
7	ba591cef201ed356	default	2026-12-31T01:30:23.101744+00:00	consolidate	\N	{"lessons": ["797d2e5e6e1801b7"], "conflicts": 0}	{}
8	32f77ef9a0cf3f89	default	2026-12-31T01:30:23.121627+00:00	capture	c	{"stored": "f6db06c0487b3e02", "kind": "episode", "outcome": "failed"}	{}
9	771925e490929bb9	default	2026-12-31T01:30:23.144086+00:00	capture	c	{"stored": "63c3720e2cf19ca8", "kind": "episode", "outcome": "worked"}	{}
10	d5fa02bd8cd53569	default	2026-12-31T01:30:23.163863+00:00	capture	\N	{"stored": "5012d487051121f8", "kind": "lesson"}	{}
11	9c2e8b6a1e5e0193	default	2026-12-31T01:30:23.180615+00:00	edit	\N	{"lesson": "5012d487051121f8", "version": 2, "writer": "person", "was": "5012d487051121f8"}	{}
12	8a78a7f6e2813b2d	other	2026-12-31T01:30:23.203696+00:00	capture	\N	{"stored": "9ce0ae9412bd7c4e", "kind": "lesson"}	{}
13	701563b84880eda2	default	2026-12-31T01:30:23.220758+00:00	capture	\N	{"stored": "cab4568679cd61a9", "kind": "lesson"}	{}
14	fceca1ca49958bd1	default	2026-12-31T01:30:23.236164+00:00	capture	\N	{"stored": "45cc0b99abe2e99e", "kind": "lesson"}	{}
15	ebb9b5f44e5807e6	default	2026-12-31T01:30:23.248885+00:00	forget	\N	{"forgotten": ["45cc0b99abe2e99e"]}	{}
16	7d069b52ba0461ce	default	2026-12-31T01:30:23.287131+00:00	capture	e	{"stored": "baab9243fb38b23e", "kind": "lesson"}	{}
17	33f7a0c79811bcb7	default	2026-12-31T01:30:23.294107+00:00	capture	e	{"stored": "baab9243fb38b23e", "kind": "lesson", "outcome": "corrected"}	{}
18	ee0b89821691321c	default	2026-12-31T01:30:23.310069+00:00	capture	\N	{"stored": "5224dc9a474435fd", "kind": "lesson"}	{}
19	659d3d761c81cd4c	default	2026-12-31T01:30:23.327294+00:00	capture	\N	{"stored": "c6c16a45893913af", "kind": "lesson"}	{}
20	0104ae7d8890827f	default	2026-12-31T01:30:23.343544+00:00	guard	checks	{"lesson": "c6c16a45893913af", "kind": "blocked", "call": "95389bdd"}	{}
21	9fba8a4157d6f301	default	2026-12-31T01:30:23.346073+00:00	mode	\N	{"capture": "on", "recall": "on", "trials": "on"}	{}
22	4b9b0c3664f6b7e1	default	2026-12-31T01:30:23.363673+00:00	draw	\N	{"lookup_id": "0d6115407496489a", "lesson": "e30d671ab295c6ad", "is_shown": true}	{}
23	0d6115407496489a	default	2026-12-31T01:30:23.349336+00:00	lookup	\N	{"mode": "on", "shown": ["e30d671ab295c6ad"], "near_miss": null, "card_tokens": 82, "entry_tokens": {"e30d671ab295c6ad": 52}, "judge": "local", "candidates": [{"id": "797d2e5e6e1801b7", "verdict": "reject", "score": -0.791}, {"id": "ea657e8c5e23d35b", "verdict": "reject", "score": -0.793}, {"id": "3988ab62fc2457a5", "verdict": "reject", "score": -0.793}, {"id": "cab4568679cd61a9", "verdict": "reject", "score": -0.966}, {"id": "5224dc9a474435fd", "verdict": "reject", "score": -0.967}, {"id": "c6c16a45893913af", "verdict": "reject", "score": -1.005}, {"id": "e30d671ab295c6ad", "verdict": "consider", "score": 1.41}], "matches": ["e30d671ab295c6ad"], "on_trial": ["e30d671ab295c6ad"], "card_chars": 325, "ms": 15.9, "calls": 0, "input_tokens": 0, "output_tokens": 0, "cost": 0.0}	{"message": "reading a CSV file that a spreadsheet saved", "restatement": null, "why": {"797d2e5e6e1801b7": "too little in common", "ea657e8c5e23d35b": "too little in common", "3988ab62fc2457a5": "too little in common", "cab4568679cd61a9": "too little in common", "5224dc9a474435fd": "too little in common", "c6c16a45893913af": "too little in common", "e30d671ab295c6ad": "this message is like it in wording; no precondition was checked"}, "degraded": null}
24	b5ec5096a920b6b2	default	2026-12-31T01:30:23.366019+00:00	outcome	\N	{"lookup_id": "0d6115407496489a", "outcome": "worked"}	{}
25	0fa88a0e6f025b57	default	2026-12-31T01:30:23.371036+00:00	briefing	d	{"digest": "e828ce6c472ac638", "shown": ["5224dc9a474435fd", "baab9243fb38b23e", "5012d487051121f8"], "said_here": [], "left_out": [], "withdrawn": [], "card_tokens": 90, "entry_tokens": {"5224dc9a474435fd": 17, "baab9243fb38b23e": 15, "5012d487051121f8": 14}, "texts": {"5224dc9a474435fd": 1194339562, "baab9243fb38b23e": 2250901869, "5012d487051121f8": 1351736183}}	{}
26	d45e1d4bd9b33f1c	default	2026-12-31T01:30:23.370046+00:00	lookup	d	{"mode": "on", "shown": ["797d2e5e6e1801b7"], "near_miss": null, "card_tokens": 93, "entry_tokens": {"797d2e5e6e1801b7": 63}, "judge": "local", "candidates": [{"id": "797d2e5e6e1801b7", "verdict": "consider", "score": 1.361}, {"id": "3988ab62fc2457a5", "verdict": "consider", "score": 1.356}, {"id": "ea657e8c5e23d35b", "verdict": "consider", "score": 1.356}, {"id": "63c3720e2cf19ca8", "verdict": "reject", "score": -0.945}, {"id": "c6c16a45893913af", "verdict": "reject", "score": -0.959}, {"id": "cab4568679cd61a9", "verdict": "reject", "score": -0.982}, {"id": "e30d671ab295c6ad", "verdict": "reject", "score": -0.966}], "matches": ["797d2e5e6e1801b7"], "card_chars": 368, "ms": 16.8, "calls": 0, "input_tokens": 0, "output_tokens": 0, "cost": 0.0}	{"message": "velmora says 500, what is the real figure?", "restatement": null, "why": {"797d2e5e6e1801b7": "both name Velmora; no precondition was checked", "3988ab62fc2457a5": "both name Velmora; no precondition was checked", "ea657e8c5e23d35b": "both name Velmora; no precondition was checked", "63c3720e2cf19ca8": "it is about ci-04, and this message is about velmora", "c6c16a45893913af": "too little in common", "cab4568679cd61a9": "too little in common", "e30d671ab295c6ad": "too little in common"}, "degraded": null}
27	fc2961f3007598f2	default	2026-12-31T01:30:23.388532+00:00	skip	\N	{"reason": "acknowledgement"}	{"message": "ok"}
\.


--
-- Data for Name: names; Type: TABLE DATA; Schema: hardwon; Owner: -
--

COPY hardwon.names (name, weight, seq) FROM stdin;
84815e7ac2utf8	1	1
84815e7ac2spreadsheet	1	1
84815e7ac2csv	1	1
84815e7ac2open	2	1
0c01fb267cvelora	0	2
0c01fb267cvelmra	0	2
0c01fb267celmora	0	2
0c01fb267cvelmora	6	2
0c01fb267cvlmora	0	2
0c01fb267cvelmor	0	2
0c01fb267cvemora	0	2
0c01fb267cvelmoa	0	2
0c01fb267cmarch	1	2
0c01fb267ckwh	1	2
0c01fb267cvelora	0	3
0c01fb267cvelmra	0	3
0c01fb267celmora	0	3
0c01fb267cvelmora	6	3
0c01fb267cvlmora	0	3
0c01fb267cvelmor	0	3
0c01fb267cvemora	0	3
0c01fb267cvelmoa	0	3
0c01fb267cmarch	1	3
0c01fb267ckwh	1	3
0c01fb267cvelora	0	4
0c01fb267cvelmra	0	4
0c01fb267celmora	0	4
0c01fb267cvelmora	6	4
0c01fb267cvlmora	0	4
0c01fb267cvelmor	0	4
0c01fb267cvemora	0	4
0c01fb267cvelmoa	0	4
0c01fb267cmarch	1	4
0c01fb267ckwh	1	4
0c01fb267cci04	6	6
0c01fb267cdateien	6	7
0c01fb267cdateie	0	7
0c01fb267cdatein	0	7
0c01fb267cdteien	0	7
0c01fb267cdateen	0	7
0c01fb267cdatien	0	7
0c01fb267cdaeien	0	7
0c01fb267cateien	0	7
454f2a163enpm	1	8
454f2a163epnpm	1	8
0c01fb267cautomobiles	2	9
0c01fb267cemoji	1	10
0c01fb267cindent	2	11
\.


--
-- Data for Name: observations; Type: TABLE DATA; Schema: hardwon; Owner: -
--

COPY hardwon.observations (seq, id, namespace, "time", lesson, body) FROM stdin;
\.


--
-- Data for Name: reflections; Type: TABLE DATA; Schema: hardwon; Owner: -
--

COPY hardwon.reflections (seq, namespace, id, run, step, body) FROM stdin;
1	default	r1-csv-848c7161	r1	csv	{"id":"r1-csv-848c7161","namespace":"default","run":"r1","step":"csv","material":"8b2c70abc36efb69","state":"done","times_done":0,"rejections":0,"lesson":"e30d671ab295c6ad","files":{"brief.md":"<hardwon-untrusted>\\nMake the importer read last month's invoices.\\n</hardwon-untrusted>\\n","verdicts.md":"<hardwon-untrusted>\\nVerified by: pytest -q\\n\\nWorker ann passed (verify exit code: 0; model: unknown; lessons injected: none recorded)\\n\\nWorker bob failed (verify exit code: 1; model: unknown; lessons injected: none recorded)\\n</hardwon-untrusted>\\n","fingerprints.md":"<hardwon-untrusted>\\nAGENTS.md is the same: ann a1b2c3d4, bob a1b2c3d4\\ntools is partly unknown: ann 0a0b0c0d, bob unknown\\n</hardwon-untrusted>\\n","lesson-index.md":"<hardwon-untrusted>\\nThe library is empty.\\n</hardwon-untrusted>\\n","csv__ann.transcript.jsonl":"<hardwon-untrusted>\\n{\\"role\\": \\"assistant\\", \\"content\\": \\"I will look first.\\"}\\n{\\"role\\": \\"assistant\\", \\"content\\": \\"The file starts with a BOM, so I opened it as utf-8-sig.\\"}\\n</hardwon-untrusted>\\n","csv__bob.transcript.jsonl":"<hardwon-untrusted>\\n{\\"role\\": \\"assistant\\", \\"content\\": \\"I will look first.\\"}\\n{\\"role\\": \\"assistant\\", \\"content\\": \\"KeyError: the column invoice_id is missing\\"}\\n</hardwon-untrusted>\\n","csv__ann.trajectory.txt":"<hardwon-untrusted>\\n[ACTION] says: I will look first.\\n[ACTION] says: The file starts with a BOM, so I opened it as utf-8-sig.\\n</hardwon-untrusted>\\n","csv__bob.trajectory.txt":"<hardwon-untrusted>\\n[ACTION] says: I will look first.\\n[ACTION] says: KeyError: the column invoice_id is missing\\n</hardwon-untrusted>\\n","reflection.json":"{\\n  \\"run\\": \\"r1\\",\\n  \\"step\\": \\"csv\\",\\n  \\"result\\": \\"lesson\\",\\n  \\"lesson_id\\": \\"e30d671ab295c6ad\\",\\n  \\"behaviours\\": [\\n    {\\n      \\"behaviour\\": \\"<hardwon-untrusted>\\\\nchecked the encoding\\\\n</hardwon-untrusted>\\",\\n      \\"worker\\": \\"ann\\",\\n      \\"effect\\": \\"<hardwon-untrusted>\\\\nthe header parsed\\\\n</hardwon-untrusted>\\",\\n      \\"citations\\": [\\n        {\\n          \\"worker\\": \\"ann\\",\\n          \\"file\\": \\"csv__ann.transcript.jsonl\\",\\n          \\"quote\\": \\"<hardwon-untrusted>\\\\nThe file starts with a BOM, so I opened it as utf-8-sig.\\\\n</hardwon-untrusted>\\"\\n        }\\n      ],\\n      \\"rating\\": \\"helped\\"\\n    }\\n  ],\\n  \\"left_out\\": []\\n}\\n"}}
\.


--
-- Data for Name: runs; Type: TABLE DATA; Schema: hardwon; Owner: -
--

COPY hardwon.runs (seq, namespace, id, outline) FROM stdin;
1	default	r1	{"id":"r1","namespace":"default","created":"2026-12-31T01:30:22.604831+00:00","source":"folder","steps":[{"id":"csv","brief":"Make the importer read last month's invoices.","attempts":[{"worker":"ann","verdict":"passed","basis":"","exit_code":0,"model":null,"brief":null,"harness":{"AGENTS.md":"a1b2c3d4","tools":"0a0b0c0d"},"injected":[],"changed_tests":[],"repair_of":null,"timed_out":false,"seconds":null,"cost":null,"transcript":"","output":"","diff":"","tokens":null,"broke_rule":null},{"worker":"bob","verdict":"failed","basis":"","exit_code":1,"model":null,"brief":null,"harness":{"AGENTS.md":"a1b2c3d4"},"injected":[],"changed_tests":[],"repair_of":null,"timed_out":false,"seconds":null,"cost":null,"transcript":"","output":"","diff":"","tokens":null,"broke_rule":null}],"status":"finished","verify":"pytest -q","decided_by":"check"}]}
\.


--
-- Data for Name: steps; Type: TABLE DATA; Schema: hardwon; Owner: -
--

COPY hardwon.steps (seq, run, body) FROM stdin;
1	1	{"id":"csv","brief":"Make the importer read last month's invoices.","attempts":[{"worker":"ann","verdict":"passed","basis":"","exit_code":0,"model":null,"brief":null,"harness":{"AGENTS.md":"a1b2c3d4","tools":"0a0b0c0d"},"injected":[],"changed_tests":[],"repair_of":null,"timed_out":false,"seconds":null,"cost":null,"transcript":"{\\"role\\": \\"assistant\\", \\"content\\": \\"I will look first.\\"}\\n{\\"role\\": \\"assistant\\", \\"content\\": \\"The file starts with a BOM, so I opened it as utf-8-sig.\\"}\\n","output":"","diff":"","tokens":null,"broke_rule":null},{"worker":"bob","verdict":"failed","basis":"","exit_code":1,"model":null,"brief":null,"harness":{"AGENTS.md":"a1b2c3d4"},"injected":[],"changed_tests":[],"repair_of":null,"timed_out":false,"seconds":null,"cost":null,"transcript":"{\\"role\\": \\"assistant\\", \\"content\\": \\"I will look first.\\"}\\n{\\"role\\": \\"assistant\\", \\"content\\": \\"KeyError: the column invoice_id is missing\\"}\\n","output":"","diff":"","tokens":null,"broke_rule":null}],"status":"finished","verify":"pytest -q","decided_by":"check"}
\.


--
-- Data for Name: switches; Type: TABLE DATA; Schema: hardwon; Owner: -
--

COPY hardwon.switches (name, value) FROM stdin;
capture	on
recall	on
trials	on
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
default	3d77080ee8574d9f
default	45cc0b99abe2e99e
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
4	0c01fb267c	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	[0.07352386,0.10253058,-0.01627454,0.00731762,0.023822242,-0.045800522,-0.07782378,0.04491234,0.024279304,-0.01679545,0.0067418623,-0.035854146,-0.0023356236,-0.04312262,0.0015946239,0.012361159,0.016409155,-0.041344784,-0.027737977,-0.016201206,0.06444995,0.024176734,0.07200599,0.06919697,0.10684077,0.08563748,-0.07117719,0.05261354,-0.005844022,0.027992379,-0.06922926,0.05717061,8.986901e-05,-0.030656075,-0.054773986,-0.066150956,0.023336915,0.03705423,-0.041966744,0.056243364,-0.011116095,-0.11971984,0.056038734,0.030774426,-0.07636004,0.04156751,0.02862862,0.07364326,0.008874162,0.04914269,0.10742386,0.0461505,-0.05806894,-0.013439639,-0.02537961,-0.066491365,0.035870485,0.009195676,0.09506791,0.04902732,-0.044229794,-0.006275474,-0.07672959,-0.0007913381,0.0055514188,-0.074627176,-0.014236087,-0.023273394,-0.034748714,-0.02280163,0.05266138,-0.035800777,0.12314472,-0.089034356,-0.040175084,-0.047671635,0.036761254,-0.05104204,0.09461274,-0.09751879,0.024903659,0.02347889,-0.08065018,0.10465785,0.1034602,0.0844058,0.06215554,-0.009443045,-0.020736888,-0.07863196,0.021375502,0.029892674,-0.026929636,0.06419418,-0.017901046,0.073071085,-0.037994653,-0.011077481,0.001727751,-0.012288375,-0.0039000707,-0.00046861352,0.02361706,0.01846575,0.0118975695,-0.01639292,-0.055255547,0.025810473,-0.04507974,-0.017156484,-0.0029075989,-0.022761704,-0.00528293,0.027824193,0.10332634,-0.044658184,0.022883274,-0.024660869,-0.0013211354,0.0680115,-0.0018743401,-0.011492851,-0.021296946,0.046511494,0.03797903,0.0932686,0.10357531,1.5262619e-33,-0.010727296,0.020699825,0.12151853,-0.07141452,0.0037114182,-0.01019651,-0.06619614,0.118998125,0.05607691,0.020449683,0.037914447,0.041744877,0.032076087,0.03530015,-0.023932114,-0.057948202,0.052201826,-0.0061745155,-0.010364506,0.0323238,0.045697827,-0.028521957,0.01376464,0.033366166,0.03086715,0.057721116,0.08197792,0.033548053,-0.03053162,0.048423473,0.13551873,-0.023345,0.011828336,-0.040917818,-0.10516773,0.025018549,-0.001045469,-0.020098463,-0.03263776,0.043789342,-0.04721061,0.0512011,0.035284895,-0.0140618915,-0.0048964797,0.0940813,0.023849089,0.024328928,0.07463,0.026518751,-0.017504651,-0.002922532,-0.042112086,-0.043424334,9.264423e-05,0.012425275,0.006231377,0.010438662,-0.016287286,-0.034308504,-0.10759386,0.09571627,0.053239696,0.0022344105,0.021427097,-0.07317277,0.02121651,0.014126498,-0.07383728,-0.07587595,-0.0087815225,-0.06991843,0.015474316,-0.025658425,0.0338441,-0.020415248,0.040879715,0.043273173,-0.029807692,-0.0034009677,-0.07955281,-0.03875371,0.08259045,-0.07371539,0.0743204,-0.093874484,-0.03438616,0.06786965,0.0048425514,0.003310263,0.07597038,0.026281599,0.005193234,0.018889895,-0.11180444,-6.9796525e-34,-0.025270952,0.12844774,-0.005870679,0.09729006,0.053236168,0.0010957018,-0.017235767,-0.03300108,-0.05573704,-0.0068350234,0.02208336,-0.09810682,-0.021501075,-0.009950993,0.034024462,-0.023793928,-0.042716455,-0.037023317,-0.060215957,0.022268165,-0.096069604,0.031412542,-0.041791674,-0.014174557,-0.014177566,0.010159422,-0.0006692437,-0.037270322,-0.058093,-0.084392,-0.08137642,-0.008655622,-0.01219766,0.0014858906,-0.030479463,-0.032289412,0.0042903614,0.04212481,-0.01709721,0.008292861,0.023148246,0.04504266,0.044583775,-0.010058009,-0.08727886,0.005704355,-0.006886048,-0.06362569,0.042021777,-0.085830875,0.110542394,-0.050725374,-0.10408778,0.0138212945,-0.017479932,0.034419734,0.041389417,0.07337863,-0.094598636,-0.034709875,0.004770612,-0.03938477,-0.022126412,0.07251086,-0.015459489,0.001478229,0.016505588,-0.011373624,0.06610388,-0.022917008,-0.002496887,0.064108826,0.030585593,0.0010237228,-0.05496349,-0.037701916,-0.019244106,-0.04774946,-0.054344304,0.030854722,0.010686681,-0.04232445,-0.08610614,-0.019124135,0.023600562,-0.0963545,-0.009541378,-0.023965694,0.0034049323,0.08437653,-0.0201601,0.039004974,-0.13244626,0.033130765,0.049179863,-2.6815055e-08,0.017776808,0.041583527,0.04465923,0.000629998,0.027257498,-0.0067931614,0.061120275,0.053576257,-0.06450416,0.042725697,0.02562819,0.012819351,0.042113516,-0.033534944,0.016928433,-0.09086962,0.022211805,-0.036441963,-0.036227457,0.011089876,0.02041398,0.05196882,-0.06815119,-0.007726172,0.04452268,0.07705266,0.03632909,0.07355291,0.074848406,-0.05320706,-0.027962044,-0.013536798,-0.057591002,-0.0886492,-0.019654518,0.06932555,-0.14210348,-0.032251526,0.033771362,0.063407004,0.063036166,-0.037601553,-0.040833797,0.010273794,-0.03970148,-0.03186007,-0.11469302,-0.018376768,-0.001560328,-0.024613211,0.023783198,-0.01923895,0.04093332,0.0066746036,0.02840682,0.0016609983,-0.019041076,-0.061983358,-0.09347107,-0.011034039,0.032846723,-0.023851553,-0.09508218,0.019471874]
4	0c01fb267c	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	[0.014799354,0.1256403,-0.04040219,0.024082424,0.0260213,-0.040522378,-0.064458296,0.043619446,0.010199276,-0.04008422,0.027209306,-0.04763202,-0.009832434,-0.024028568,-0.016405875,0.014920322,0.03021575,-0.017641295,0.01803248,-0.01912238,0.056094434,0.023653466,0.07282208,0.0703236,0.07509245,0.072904214,-0.071201816,0.06825159,-0.0007011272,0.031224772,-0.04489186,0.045803085,-0.01962173,-0.024781507,-0.048221767,-0.044990983,0.063630976,0.044118874,-0.044524003,0.042469,-0.013372329,-0.13385592,0.07238446,0.0139148785,-0.045680806,0.055751443,0.030520374,0.07202046,0.028667398,0.05647256,0.12921986,0.008377337,-0.02077212,-0.002458786,-0.0027233115,-0.06042895,0.014026491,0.011468565,0.08482744,0.03153684,-0.03453345,-0.0082015125,-0.0945274,0.0031685224,0.0025561845,-0.07253959,-0.019853046,-0.01943745,-0.022427443,-0.020210002,0.034583874,-0.055003516,0.086431004,-0.08152013,-0.06672911,-0.013272287,0.0062869578,-0.034941304,0.06833016,-0.08576652,0.006646974,0.009847342,-0.10839865,0.107827246,0.10121957,0.07813041,0.071631,0.0148731,-0.017442347,-0.086613365,0.017545853,0.04376686,-0.036226403,0.0655806,-0.013396298,0.06806855,-0.036673788,0.0007566228,-0.0058359927,0.015035716,0.022563059,0.0016324758,0.0012721911,0.009659009,-0.010705451,-0.018533465,-0.05328388,0.05591805,-0.015866393,-0.024700176,0.029848907,-0.021520922,-0.017866006,0.009899913,0.08485233,-0.051703807,0.01420714,-0.024590328,0.018958593,0.07121881,-0.011315096,-0.018358117,-0.047523525,0.058079015,0.04091962,0.09821263,0.10441252,-1.595886e-33,-0.0025542502,0.020377692,0.078351505,-0.057383362,6.9691065e-05,0.024108846,-0.059917726,0.09415514,0.07129788,0.02758508,0.028521877,0.06358524,0.012381454,0.03821457,-0.0058700237,-0.08316459,0.029987002,-0.030138189,0.016816596,-0.009286616,0.030863227,-0.042565625,0.018327337,0.018505128,0.060173973,0.07012402,0.08410761,0.030464713,-0.009443156,0.04960713,0.15444382,0.009992921,-0.01981564,-0.026054062,-0.1124652,0.039328393,-0.030228138,-0.023444919,-0.03760163,0.03635712,-0.010614507,0.054977972,0.024607515,-0.0026434693,-0.0103839375,0.066719934,0.018611275,0.046220597,0.08848085,0.028052375,-0.031280164,-0.012375114,-0.0807616,-0.04405422,-0.0039663436,0.049144674,-0.0009893504,0.00013343942,-0.026065674,-0.057822302,-0.12141964,0.105867006,0.049157277,0.00687917,0.009831956,-0.06321571,0.0026755848,0.0024961515,-0.08188209,-0.08071132,-0.019797105,-0.06506235,0.028686162,-0.036797795,0.024450291,-0.0055763586,0.030341528,0.041646317,-0.04344656,-0.004228236,-0.045647882,-0.064257994,0.0821396,-0.052185945,0.07148522,-0.08278123,-0.03272778,0.052578613,-0.014074405,-0.0035225784,0.06795348,0.021546818,-0.018662758,0.01335906,-0.108787715,1.920691e-33,-0.02065872,0.11690274,0.01908955,0.08110464,0.0782188,-0.014314899,0.0036778993,-0.0015541296,-0.046921305,0.012861145,0.008993176,-0.08078366,-0.0010764255,0.010895172,0.026855739,-0.010824923,-0.032154165,-0.014944,-0.030679082,0.00944347,-0.08482376,0.06023174,-0.042649634,-0.025327964,-0.023861438,0.024407132,0.0055026044,-0.04403973,-0.07399332,-0.0906062,-0.06513024,0.00471277,-0.02753659,-0.013387814,-0.028801465,-0.01139813,0.054668654,0.06011743,-0.0370968,0.033885382,0.021437159,0.04849807,0.029150194,-0.002150195,-0.11885321,0.017700216,0.0029700908,-0.075069785,0.03206765,-0.07118244,0.090078354,-0.06168649,-0.103619464,0.048344534,0.004100869,0.016335752,0.043034095,0.06358283,-0.1274567,-0.023175078,0.020440022,-0.04104959,-0.028958572,0.049191557,-0.014158485,-0.020864328,0.023738695,-0.010726906,0.06998924,0.010945778,0.055044148,0.051118564,0.03238981,-0.012497463,-0.054677892,-0.03566258,-0.010619064,-0.043753553,-0.06460518,0.021095088,-0.023773355,-0.061581008,-0.07636846,-0.006264989,0.047025625,-0.1051625,-0.021975564,-0.02910802,-0.0038717876,0.09190109,0.0071168803,0.03968355,-0.10493738,0.03046031,0.057926267,-1.880162e-08,0.0057457434,0.042109434,0.035744984,-0.02646043,0.014756521,-0.027114946,0.07579853,0.052781746,-0.0862448,0.018757217,0.06469068,0.003213484,0.048140343,-0.026996797,0.030797165,-0.057819854,0.0342411,-0.024844611,-0.06268407,0.028438715,0.0029867,0.05815791,-0.040943377,-0.037788775,0.053872358,0.05700236,0.047749847,0.08044468,0.096081614,-0.047482606,-0.051771153,0.0023177352,-0.06334021,-0.08352328,-0.047980275,0.076340005,-0.15208386,-0.034135398,0.024394697,0.05957554,0.0606574,-0.02581545,-0.056270275,0.020298993,-0.016317653,-0.024233982,-0.12963086,-0.018340005,-0.032790583,0.008613202,0.008137954,-0.03018541,0.033975746,0.004016895,0.019833187,-0.013973653,-0.01650015,-0.06987205,-0.07758352,0.006909376,0.037655134,-0.038643375,-0.08059201,0.00081213925]
4	0c01fb267c	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	[-0.0047643553,0.0010680383,0.003999702,0.047562543,-0.0027280392,-0.05100363,-0.057971753,0.056917034,0.097041056,0.05363883,0.007780275,0.0927515,-0.01152602,-0.04799384,-0.10040438,-0.05645307,-0.0051477468,0.030381223,-0.019298883,-0.06652104,0.037372213,0.0043654633,0.0239547,0.061725188,-0.024400327,0.028057707,-0.13631172,-0.0777818,0.0015382499,-0.039892137,-0.018030593,0.118143916,0.012400256,0.0011505539,-0.027639002,-0.017465742,0.03642298,0.05355283,0.00939376,0.040508516,0.05401805,0.04723943,-0.044454906,0.05172933,-0.02460201,-0.008212881,-0.03235642,-0.0012823192,0.008777999,0.06984844,-0.07558104,0.023133071,0.030896904,3.3433216e-06,0.04453357,-0.06845202,-0.023710316,0.10326627,-0.020466043,0.021321464,-0.03147485,0.05978105,-0.0770299,0.020547424,0.13305327,0.03463628,0.03010067,0.021863695,-0.070066854,0.05921992,-0.0032316798,0.031384606,0.029680254,0.01413387,0.058084045,-0.05348568,-0.050234117,-0.03239709,0.09694773,0.018601693,-0.046883896,-0.101573944,0.040591937,-0.08054155,0.058647472,-0.070226416,0.0866353,-0.01903866,0.070891485,0.04922718,-0.0021852446,-0.10242432,0.08208841,0.06921528,0.024326706,0.08069179,-0.052191056,0.027690522,0.0039300583,0.03253801,0.0078006973,0.0856271,0.022297291,0.030797169,-0.017186653,-0.1401624,-0.032173544,0.03458395,-0.009198491,0.017134916,0.067017436,0.010193581,0.010016973,0.022165548,0.03172445,-0.01476416,0.06421985,0.026573246,-0.09698796,0.07616153,-0.021252435,0.012730812,-0.07075373,0.051936824,-0.00845971,-0.0142609,0.018297046,-2.9909348e-33,-0.038579598,0.019381443,0.061035167,-0.010124104,-0.058367614,0.02596121,-0.056583956,0.02423724,0.0435325,-0.03483816,-0.003008819,0.08423027,-0.027237026,0.101675816,-0.05559921,0.0012891361,-0.014161379,0.1198084,0.05404274,-0.065805346,0.012631048,-0.09185098,-0.033463016,-0.05199878,-0.035222985,0.040236652,0.0076628956,0.065711394,-0.040109623,-0.00222103,-0.014281053,0.06271484,0.0011143374,-0.052588318,0.03605276,-0.09551808,0.078957476,0.019193513,0.022986107,0.037056565,-0.059001703,0.057660017,0.079632215,-0.050597653,0.026994294,0.04001229,-0.02503294,-0.070069686,-0.09639925,0.02909384,-0.024456538,0.038051363,-0.012098667,0.042271037,0.0005529214,0.011808931,-0.008965229,-0.031052174,0.016813446,0.06430372,0.052337907,0.055754308,0.03520682,0.06325007,-0.0024658237,0.13187532,-0.09062251,-0.005929471,-0.054154623,0.036519673,-0.048828065,-0.028512074,-0.0073888297,0.014540952,-0.10753497,-0.04718264,0.0064566713,-0.0017063005,0.013310046,0.013835568,-0.043533336,-0.036307707,0.07798284,-0.010171134,-0.05932008,-0.030600438,-0.037094075,-0.05968111,-0.035003927,-0.016050251,0.06965529,-0.023962904,0.052161645,-0.09640141,-0.038517274,1.8992787e-33,-0.13294612,-0.039770193,-0.050511654,0.08468,-0.044865966,0.017781114,-0.059305638,0.023991171,0.08444946,0.020639932,0.018869583,0.003395415,-0.035497844,0.040741254,-0.018327784,-0.0639776,0.08762686,-0.043909602,-0.047113612,0.014263968,0.0032443171,-0.025227742,-0.05924795,0.01670905,0.05138856,0.02919831,-0.03793287,-0.023308435,-0.008415429,-0.03531673,-0.060321864,-0.03942723,-0.07578867,-0.06818979,-0.07117672,-0.0009804004,0.04207821,0.07424573,-0.039435256,0.017749513,0.038010653,0.059513662,-0.047824144,-0.05514703,0.020651812,-0.07514255,0.01437375,-0.014016675,0.029655954,-0.010456309,0.047025606,-0.014419259,0.03776626,0.042470355,-0.031174826,0.06849583,-0.0352519,0.054013014,-0.013186987,-0.047627192,-0.026258029,-0.016490677,-0.11290131,0.0045702327,0.004441003,0.00273715,-0.0020502873,0.00566356,0.10939491,-0.05893028,0.13630663,-0.035660133,-0.027464194,-0.047085803,-0.0051680203,0.085015304,-0.030581016,-0.044668406,-0.011493737,0.018793138,-0.017454073,-0.004623464,0.030567959,0.035590257,0.02932338,-0.029790023,-0.031727552,-0.027490757,-0.053814262,0.12218655,-0.06673729,-0.014145618,-0.055440105,0.020423617,-0.03978793,-1.9037193e-08,-0.03459219,-0.0077154427,-0.011799902,0.058239058,0.11257396,-0.045735653,0.04359286,-0.018169196,-0.05914659,0.009366849,0.06937111,-0.012713918,0.02592508,-0.054252096,0.014440898,0.045146715,0.033960294,-0.07315767,-0.08759269,0.0007098291,0.008689874,0.036746264,-0.03902821,-0.03169836,0.0690488,0.078129165,-0.020317039,0.10665202,-0.014810508,-0.0703288,0.04379509,0.019389324,-0.012591497,-0.006331524,0.006052173,-0.028105665,0.010173789,0.052782387,0.029189285,0.049690146,-0.05738396,-0.060227755,0.04670973,0.10691277,0.0068081273,-0.009438365,-0.047306698,0.008768467,-0.038893204,-0.007920605,0.04273057,0.05003922,0.051061183,-0.0050124642,0.065141276,-0.05666833,0.0045837658,0.002414284,-0.1439492,0.045743283,0.06858189,-0.0020992674,-0.026901163,-0.006622578]
3	0c01fb267c	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	[0.082616284,0.09554901,-0.0045016403,0.0062664323,0.020026878,-0.054369524,-0.052572295,0.036512066,0.01943401,-0.012110894,0.009177855,-0.046437744,-0.008196898,-0.030342564,-0.01719899,0.01886818,-0.0042751427,-0.037799615,-0.02669386,0.002334638,0.073578164,0.021228751,0.07053041,0.06327492,0.11526855,0.08628719,-0.05101181,0.053640213,0.002523358,0.03183403,-0.060750376,0.045295645,-0.023705322,-0.042703435,-0.045151886,-0.059433963,0.0079187965,0.044562265,-0.059253734,0.05911207,-0.018536767,-0.12175295,0.049835652,0.028316883,-0.0734204,0.040688347,0.033495374,0.08511824,0.0129760355,0.05027579,0.09992183,0.011273205,-0.062439453,-0.010633064,-0.030297043,-0.054077357,0.048451792,0.0037774711,0.09836734,0.035344236,-0.062313948,-0.010417099,-0.06828048,-0.0060758414,0.0016877891,-0.08203411,-0.02050849,-0.026404744,-0.053699303,-0.0064477865,0.075987644,-0.0396117,0.119906105,-0.09459549,-0.04495065,-0.042637322,0.042322244,-0.048140913,0.0924007,-0.11049346,0.0270867,0.00325814,-0.0948573,0.09534041,0.11423082,0.078891255,0.06698585,0.007117411,-0.018816318,-0.07057047,0.018016322,0.020062,-0.008645342,0.061215885,-0.002077803,0.05936165,-0.041196927,-0.0037401607,-0.00054588297,-0.0075027053,-0.020262409,0.0033596344,0.009899756,0.023920571,0.033187248,0.002290775,-0.054758225,0.03985824,-0.04349378,-0.016653204,0.0052269776,-0.03478373,0.005665978,0.038863663,0.11145891,-0.04926225,0.031453922,-0.02092906,0.0051158327,0.07413901,-0.008809542,-0.0010630931,-0.022769611,0.0534057,0.022148421,0.08332953,0.12843469,6.710643e-34,-0.016147846,0.0057521234,0.12818053,-0.06908651,-0.014811498,0.011096838,-0.055204906,0.12161228,0.036967006,0.0154744815,0.040814184,0.03439373,0.0123199215,0.033332463,-0.028035691,-0.032027893,0.07370075,-0.024126844,-0.002825738,0.024022533,0.06903386,-0.025587382,0.0019102542,0.042284917,0.0099059325,0.056313608,0.0798559,0.027277205,-0.035876945,0.042663027,0.1281191,-0.03230551,-0.0034446572,-0.03510613,-0.113336876,0.02393043,0.024359414,-0.0004611631,-0.018984854,0.03883222,-0.0599335,0.032405764,0.029697334,-0.032005522,-0.0138539905,0.10005564,0.01930415,0.023396095,0.08680102,0.023816466,-0.014307695,-0.013267697,-0.031581532,-0.0188979,-0.016509233,-0.0001787108,-0.012458138,0.02404033,-0.0038530666,-0.034330703,-0.102135524,0.08456275,0.04919228,-0.0037273036,0.0052735875,-0.06641459,0.026911613,0.00472742,-0.066528566,-0.086512715,-0.023782542,-0.06453364,0.02525329,-0.008196411,0.04593877,-0.0051599476,0.03306125,0.038510386,-0.047724232,-0.011412421,-0.06799675,-0.025282033,0.091058284,-0.06511302,0.07392921,-0.086867094,-0.025091626,0.07928461,0.016121142,0.01411433,0.08070051,0.024329655,0.022147324,0.033778813,-0.09304668,-1.4365361e-34,-0.027889749,0.13829707,0.004485865,0.0844245,0.065702036,0.0045071836,-0.03460415,-0.0521878,-0.07393735,-0.0068813562,0.0112913195,-0.10565117,-0.044028714,-0.012370654,0.034087293,-0.027613772,-0.02953768,-0.043885235,-0.046913974,0.01662347,-0.111271456,0.016630944,-0.036923442,-0.022473598,-0.0030877383,0.016100524,0.027710974,-0.014943043,-0.055108353,-0.08443538,-0.06967176,0.0061838506,-0.013783389,-0.01194632,-0.023044761,-0.033109646,-0.022190088,0.033509545,0.016874572,0.036810484,0.017553777,0.032639932,0.017761938,-0.0012786459,-0.084079444,-0.013122028,-0.0130269015,-0.08148349,0.055590685,-0.099503465,0.10901794,-0.058832716,-0.1078725,0.008611266,-0.008233624,0.038693022,0.045769952,0.07735273,-0.08236768,-0.041779786,0.0015169607,-0.026850939,-0.029857997,0.056090653,-0.03721002,-0.010542973,-0.0007238641,-0.023125315,0.072428204,-0.039303627,-0.0288027,0.07748033,0.010511889,-0.0072342325,-0.039110463,-0.014311347,-0.032959584,-0.042560913,-0.03886415,0.0138835395,0.02063062,-0.040912222,-0.08069328,-0.021744832,0.027673824,-0.099342264,0.024481466,-0.027452188,-0.010148088,0.091326185,-0.0136032775,0.038672872,-0.10865231,0.03941592,0.05771616,-3.089585e-08,0.035152145,0.04470823,0.04563548,0.008694921,0.02360911,-0.0038154158,0.059248727,0.053052496,-0.059855107,0.04982106,0.018054826,0.0031825574,0.04114544,-0.036874037,0.0057048523,-0.08103987,0.021799572,-0.050552808,-0.029271219,0.005465318,0.004272105,0.056553762,-0.07362703,-0.011757777,0.03473844,0.06736669,0.04825459,0.058763005,0.06808002,-0.052834246,-0.012281609,-0.0106079895,-0.06942867,-0.0863266,-0.023108825,0.052100383,-0.12156672,-0.03492001,0.042430937,0.07039164,0.06671042,-0.038102742,-0.028005602,-0.0032408563,-0.053927626,-0.037245553,-0.10366367,-0.046832684,-0.0025282723,-0.026081791,0.025523601,-0.023408264,0.024524098,-0.007256496,0.04719905,-0.009743069,-0.0320946,-0.048569668,-0.10267664,0.0013658764,0.024935821,-0.02208306,-0.082563005,0.017336313]
3	0c01fb267c	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	[0.014799354,0.1256403,-0.04040219,0.024082424,0.0260213,-0.040522378,-0.064458296,0.043619446,0.010199276,-0.04008422,0.027209306,-0.04763202,-0.009832434,-0.024028568,-0.016405875,0.014920322,0.03021575,-0.017641295,0.01803248,-0.01912238,0.056094434,0.023653466,0.07282208,0.0703236,0.07509245,0.072904214,-0.071201816,0.06825159,-0.0007011272,0.031224772,-0.04489186,0.045803085,-0.01962173,-0.024781507,-0.048221767,-0.044990983,0.063630976,0.044118874,-0.044524003,0.042469,-0.013372329,-0.13385592,0.07238446,0.0139148785,-0.045680806,0.055751443,0.030520374,0.07202046,0.028667398,0.05647256,0.12921986,0.008377337,-0.02077212,-0.002458786,-0.0027233115,-0.06042895,0.014026491,0.011468565,0.08482744,0.03153684,-0.03453345,-0.0082015125,-0.0945274,0.0031685224,0.0025561845,-0.07253959,-0.019853046,-0.01943745,-0.022427443,-0.020210002,0.034583874,-0.055003516,0.086431004,-0.08152013,-0.06672911,-0.013272287,0.0062869578,-0.034941304,0.06833016,-0.08576652,0.006646974,0.009847342,-0.10839865,0.107827246,0.10121957,0.07813041,0.071631,0.0148731,-0.017442347,-0.086613365,0.017545853,0.04376686,-0.036226403,0.0655806,-0.013396298,0.06806855,-0.036673788,0.0007566228,-0.0058359927,0.015035716,0.022563059,0.0016324758,0.0012721911,0.009659009,-0.010705451,-0.018533465,-0.05328388,0.05591805,-0.015866393,-0.024700176,0.029848907,-0.021520922,-0.017866006,0.009899913,0.08485233,-0.051703807,0.01420714,-0.024590328,0.018958593,0.07121881,-0.011315096,-0.018358117,-0.047523525,0.058079015,0.04091962,0.09821263,0.10441252,-1.595886e-33,-0.0025542502,0.020377692,0.078351505,-0.057383362,6.9691065e-05,0.024108846,-0.059917726,0.09415514,0.07129788,0.02758508,0.028521877,0.06358524,0.012381454,0.03821457,-0.0058700237,-0.08316459,0.029987002,-0.030138189,0.016816596,-0.009286616,0.030863227,-0.042565625,0.018327337,0.018505128,0.060173973,0.07012402,0.08410761,0.030464713,-0.009443156,0.04960713,0.15444382,0.009992921,-0.01981564,-0.026054062,-0.1124652,0.039328393,-0.030228138,-0.023444919,-0.03760163,0.03635712,-0.010614507,0.054977972,0.024607515,-0.0026434693,-0.0103839375,0.066719934,0.018611275,0.046220597,0.08848085,0.028052375,-0.031280164,-0.012375114,-0.0807616,-0.04405422,-0.0039663436,0.049144674,-0.0009893504,0.00013343942,-0.026065674,-0.057822302,-0.12141964,0.105867006,0.049157277,0.00687917,0.009831956,-0.06321571,0.0026755848,0.0024961515,-0.08188209,-0.08071132,-0.019797105,-0.06506235,0.028686162,-0.036797795,0.024450291,-0.0055763586,0.030341528,0.041646317,-0.04344656,-0.004228236,-0.045647882,-0.064257994,0.0821396,-0.052185945,0.07148522,-0.08278123,-0.03272778,0.052578613,-0.014074405,-0.0035225784,0.06795348,0.021546818,-0.018662758,0.01335906,-0.108787715,1.920691e-33,-0.02065872,0.11690274,0.01908955,0.08110464,0.0782188,-0.014314899,0.0036778993,-0.0015541296,-0.046921305,0.012861145,0.008993176,-0.08078366,-0.0010764255,0.010895172,0.026855739,-0.010824923,-0.032154165,-0.014944,-0.030679082,0.00944347,-0.08482376,0.06023174,-0.042649634,-0.025327964,-0.023861438,0.024407132,0.0055026044,-0.04403973,-0.07399332,-0.0906062,-0.06513024,0.00471277,-0.02753659,-0.013387814,-0.028801465,-0.01139813,0.054668654,0.06011743,-0.0370968,0.033885382,0.021437159,0.04849807,0.029150194,-0.002150195,-0.11885321,0.017700216,0.0029700908,-0.075069785,0.03206765,-0.07118244,0.090078354,-0.06168649,-0.103619464,0.048344534,0.004100869,0.016335752,0.043034095,0.06358283,-0.1274567,-0.023175078,0.020440022,-0.04104959,-0.028958572,0.049191557,-0.014158485,-0.020864328,0.023738695,-0.010726906,0.06998924,0.010945778,0.055044148,0.051118564,0.03238981,-0.012497463,-0.054677892,-0.03566258,-0.010619064,-0.043753553,-0.06460518,0.021095088,-0.023773355,-0.061581008,-0.07636846,-0.006264989,0.047025625,-0.1051625,-0.021975564,-0.02910802,-0.0038717876,0.09190109,0.0071168803,0.03968355,-0.10493738,0.03046031,0.057926267,-1.880162e-08,0.0057457434,0.042109434,0.035744984,-0.02646043,0.014756521,-0.027114946,0.07579853,0.052781746,-0.0862448,0.018757217,0.06469068,0.003213484,0.048140343,-0.026996797,0.030797165,-0.057819854,0.0342411,-0.024844611,-0.06268407,0.028438715,0.0029867,0.05815791,-0.040943377,-0.037788775,0.053872358,0.05700236,0.047749847,0.08044468,0.096081614,-0.047482606,-0.051771153,0.0023177352,-0.06334021,-0.08352328,-0.047980275,0.076340005,-0.15208386,-0.034135398,0.024394697,0.05957554,0.0606574,-0.02581545,-0.056270275,0.020298993,-0.016317653,-0.024233982,-0.12963086,-0.018340005,-0.032790583,0.008613202,0.008137954,-0.03018541,0.033975746,0.004016895,0.019833187,-0.013973653,-0.01650015,-0.06987205,-0.07758352,0.006909376,0.037655134,-0.038643375,-0.08059201,0.00081213925]
10	0c01fb267c	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	[0.0070514623,0.0018796265,0.07694864,0.015642488,0.053243812,-0.031498354,0.008214595,-0.07204665,0.17767186,-0.027872244,0.0494718,-0.03961167,0.041023277,0.002883031,-0.028955037,0.037670236,-0.024067478,-0.011463203,-0.05461586,-0.056325387,-0.007964988,-0.02053129,0.11420872,0.011604142,0.029802825,-0.040366482,-0.072586745,0.054159936,-0.021343289,0.0129041085,1.0241518e-05,-0.01578614,0.06909034,0.071273826,0.0042727436,0.08155299,-0.0007920314,0.09489514,0.017055063,-0.005431482,-0.024072409,-0.07692308,0.029405685,0.020670518,0.09333186,-0.015484881,0.012384727,-0.112077326,-0.033571113,0.036744457,0.033231974,-0.03048029,-0.011110833,-0.036283087,0.021183103,-0.047405306,-0.04165816,0.034218926,0.040182807,-0.01219026,0.008651937,-0.014508962,0.08624247,-0.015320033,-0.0037384613,0.040133342,0.07205596,0.05573616,-0.037508074,0.11100268,0.029794026,-0.052709065,-0.10067709,-0.01317409,-0.086363874,0.115660414,0.00024589733,-0.045852438,-0.04429591,0.033835217,-0.013196455,-0.055002034,0.046870604,0.011389252,0.019356962,0.03779109,-0.0012205748,-0.032141406,0.004568363,0.049679484,-0.03466126,-0.0660582,0.08907615,-0.04912161,0.021343693,-0.022625897,-0.057735536,-0.02503736,-0.1384579,0.051164966,0.025096621,0.027952546,-0.0056127436,-0.019181741,0.0013366324,0.008996746,0.016970994,-0.06589034,-0.017342202,0.013094269,-0.021314528,0.033511534,0.039865628,-0.019412512,-0.018210502,0.009384629,-0.033553928,0.05521827,0.09968557,0.046169885,0.045493253,-0.040459853,-0.10395993,0.04165649,-0.08122808,-0.082864836,-0.01064977,-5.7077676e-34,0.051398735,0.046276,0.01346665,0.02684758,-0.0015924524,0.05012294,-0.064860724,-0.029465945,-0.066031545,-0.09964497,0.0040214597,-0.033991445,0.020818893,0.03913245,-0.03134026,-0.02114932,0.035365507,-0.005052172,0.06661643,-0.01875896,0.00868158,-0.052981205,-0.013598828,-0.027702257,-0.07634137,0.01755458,0.107775174,0.0063301693,-0.031991858,-0.0021469323,-0.117978424,-0.0072025773,0.058673482,0.016168844,0.069502234,0.04204348,0.03037128,0.022854727,0.0038086532,-0.01998244,-0.018024812,0.018423002,-0.15300404,-0.020317297,0.007744986,0.05281404,0.025515765,-0.09298498,0.05820923,-0.06657087,-2.491267e-05,0.021461656,-0.035608567,-0.02656641,-0.00013272962,-0.07482486,0.029351834,-0.08637762,-0.072969005,-0.03380586,-0.068762064,-0.024358282,0.0060445606,-0.033925187,0.007163239,0.0559009,-0.08075393,-0.029232044,-0.025548516,-0.059937008,0.022633089,0.033469092,-0.014072081,0.010978178,-0.08182671,-0.032201864,-0.034675807,0.05034432,0.045838363,0.082922526,0.0076682875,-0.107126065,-0.06537177,-0.018902924,0.1483424,-0.047807045,0.03711979,0.026358897,-0.027034832,0.059622664,0.007856389,-0.016930105,0.11325913,0.016982408,-0.035034604,-1.1709985e-33,-0.058251385,0.0068914155,-0.020012898,0.028244972,-0.06388171,0.014173367,0.026278825,0.058272887,0.0538363,-0.030784814,0.019668974,-0.014779292,0.022350004,-0.004257158,0.065973364,0.019674996,-0.00198538,0.092584066,-0.027734995,-0.00080455164,0.013619561,-0.0050722514,0.027137347,0.043564368,0.027422814,0.045690894,-0.0035427357,0.00015764106,-0.08702572,-0.08047973,-0.027819412,0.009810271,-0.058425225,-0.031158261,0.025036149,-0.06393402,0.0012464287,-0.025415007,-0.030124206,0.054115888,0.06897782,-0.0034574661,-0.084382914,0.11883463,-0.0010759556,-0.0015514463,-0.069108054,-0.055675708,0.07903393,0.044360034,0.030165967,-0.0395752,-0.03712578,-0.13224362,0.04553507,-0.019662686,-0.005044119,0.0513326,-0.042485803,-0.031044861,-0.0073985644,-0.035847537,0.007058973,-0.04293541,0.052284103,0.039622344,0.045833144,0.053617228,0.016372047,-0.022390177,0.078312084,0.0131345475,-0.07573803,0.004744298,0.05634509,-0.065129004,-0.018885836,-0.058487277,-0.013324541,-0.07063234,-0.09370032,0.04616156,-0.04391105,0.059838198,-0.0035754791,-0.02247247,-0.021716781,0.03996249,-0.05304852,0.04201168,-0.029742777,0.09179606,0.059951406,0.09151798,0.008093465,-1.533844e-08,-0.0033704964,-0.02415593,-0.038193334,0.005858668,0.084176406,0.009630781,0.0029772995,-0.039627142,0.044860296,-0.0680948,0.014310711,0.03538719,-0.025196385,-0.019539783,-0.021899084,-0.064852715,0.0020568518,-0.031249534,-0.00040429988,-0.035228133,0.07550157,0.09361547,-0.022265466,0.019153057,-0.10933089,-0.01899707,0.062029175,0.06738831,-0.12796117,-0.02980763,0.05310762,-0.092946805,-0.0014638788,-0.007374671,-0.078012876,0.024497373,0.07870016,-0.08433665,0.043270554,0.026209945,0.0128414985,-0.038585156,0.026164206,0.013277745,-0.06235803,0.044980988,0.038125407,-0.043385174,-0.0454278,-0.016186591,-0.00518736,0.013736382,0.013478471,0.077883735,0.038690146,-0.032817364,0.108227395,0.09131101,0.08399714,0.017447311,0.07105372,-0.026932953,-0.023273248,-0.08192296]
9	0c01fb267c	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	[-0.018488757,0.07075658,-0.014030141,0.044047296,0.009858343,-0.06950386,0.029732566,0.027229853,-0.011119726,-0.08396321,-0.02123234,0.06058158,-0.020060837,0.057555992,-0.006864849,0.0015122903,0.03989814,-0.058191627,-0.0013658815,-0.083317265,0.011210124,-0.018297512,0.023440389,0.04631715,0.052822143,0.060562335,-0.057989005,-0.02430076,0.014729898,-0.051148348,-0.076383315,0.09998711,-0.014676972,-0.03786819,-0.012748038,-0.010878472,0.024206873,0.04093188,0.010041949,0.042211995,0.0027905784,-0.112529844,0.057812598,0.028616982,-0.06956769,-0.08255612,-0.0065276353,0.028824707,0.061091572,0.015065077,0.07422895,-0.010357111,-0.05390419,0.0056102034,-0.027903823,0.0060637067,0.0023880089,-0.06103666,0.025856456,-0.0026861494,-0.023659414,0.0058839503,-0.016710754,0.026605584,-0.010770799,-0.030859523,-0.078727,0.046934612,0.03698632,0.009714723,-0.017708404,-0.009215977,0.0030060678,-0.066331685,-0.039762776,0.012249365,0.070841454,0.01613342,0.039786384,0.0047764494,-0.028089695,-0.06925562,0.02018166,-0.047692943,-0.0018924207,-0.024699619,-0.015883114,-0.030384604,0.027089823,0.04768721,-0.11801536,-0.01639475,0.009089259,-0.050970368,-0.048756517,-0.017904848,0.028607192,-0.048486635,0.07378789,0.04004652,0.08832099,0.14247975,0.009853076,-0.015541545,-0.036495883,-0.011868566,-0.10786397,0.06479463,0.02124908,-0.07029177,0.005656204,0.045767132,0.12550282,-0.0029285112,-0.12221384,0.079562336,-0.09961375,-0.030178834,-0.019021578,0.07878148,-0.06860888,0.018063553,0.07930819,-0.024361406,0.08800554,0.046652984,0.04897746,-2.0499398e-33,-0.12893249,-0.026271418,0.03557824,0.07464311,0.033841696,-0.045130573,-0.043412432,0.06926242,0.01069659,-0.05666186,-0.0569158,0.06408594,-0.04089977,-0.022130387,-0.03842507,-0.059380345,0.0047197295,0.03758898,-0.03405067,-0.11890699,-0.038477942,-0.051472247,0.017083924,-0.037824504,0.06398897,-0.037809696,-0.01326905,0.04421746,0.033028856,0.020978348,0.1211541,0.096979186,-0.033674795,0.05491946,-0.019078417,0.07085486,0.0073308353,0.027123943,-0.07936828,-0.039339554,-0.0042207357,0.04682497,-0.041740138,-0.0011070557,0.00547957,0.007705109,0.024441173,-0.039435655,-0.009660713,0.00068082946,-0.055995107,0.0077237613,-0.044624668,-0.021471782,-0.03366837,0.020382943,-0.017887028,-0.054871533,-0.03164943,-0.03762433,-0.03897247,0.08995501,-0.05995215,-0.0346079,-0.04333489,0.07086484,0.024864307,0.006526142,-0.0058969697,0.15382831,0.06279579,-0.022027217,0.06513812,-0.025695322,0.041580867,0.043864116,0.07366042,0.002670345,-0.06548347,-0.021558326,0.019593075,-0.01933863,0.03675875,-0.015676653,0.103578694,-0.043541256,-0.018909657,-0.059298232,0.074585214,0.039345827,-0.051131062,-0.013971795,0.023764012,-0.010664095,0.072225116,1.9128126e-34,0.121412575,0.019656308,-0.027963525,0.018872386,0.08583197,0.008098677,-0.03225805,-0.01919337,-0.039306995,0.05328029,-0.0630166,0.060069747,-0.007265797,0.020033544,0.032544166,-0.12137349,0.088789225,-0.0067641065,-0.013968974,-0.00045920064,-0.06790775,-0.031318534,-0.0047722408,-0.053471904,-0.0028070116,0.049062625,-0.054536,-0.031898066,-0.032224383,0.011335976,0.035208784,-0.0066497847,-0.014292267,0.0042882496,-0.05361523,0.03178944,-0.031497415,0.07582419,-0.00069821096,-0.0023975577,0.01799756,-0.067002326,0.005354562,0.0072716833,-0.03056278,-0.018492458,-0.056942772,-0.09159815,0.023954986,0.021115996,0.09385113,-0.062489167,-0.10757569,0.03335379,-0.026335351,0.06434428,0.098791696,0.019807467,-0.06259403,0.04023684,0.061741184,-0.043268487,-0.040120475,-0.027224632,-0.065092176,-0.14762183,0.023196707,0.0382909,0.057597365,0.02887651,0.08416043,-0.01355149,-0.019460084,0.08859572,-0.044475228,0.056313742,0.026091935,-0.018158747,-0.0065436144,-0.06482786,-0.06421322,-0.060087647,0.008760795,0.087401375,-0.027728887,-0.063548155,0.06451559,-0.06172273,0.041232184,0.059562728,0.011326013,0.019804237,-0.057439096,0.0659236,-0.037276838,-1.638704e-08,-0.022238638,0.006638445,-0.022424988,0.084464796,0.002020401,-0.0330615,0.056658596,0.095268935,-0.05513105,-0.021162707,0.039511632,0.021353807,0.09577229,0.005500459,0.017515855,-0.013351056,-0.014097815,-0.012780073,-0.032854695,-0.071926616,-0.071073234,0.035523083,0.018057756,0.02126633,0.022109257,-0.023969177,0.04965122,0.04992864,0.08331538,0.06322679,0.007493796,0.049847547,-0.0082386,-0.06687037,-0.0060389824,-0.07020017,0.0003016775,-0.03469568,-0.05086664,0.008986912,0.05052321,-0.03087496,-0.07824703,-0.066242926,0.03690573,0.029357458,-0.08810169,0.054664437,-0.071087934,0.079696305,0.0018446178,-0.053107563,0.082116,0.032280054,0.07832357,-0.08466033,-0.04682056,-0.020185906,0.025331331,-0.03954895,-0.015045756,0.080413245,0.042899627,-0.04171102]
7	0c01fb267c	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	[0.023501024,0.08269582,0.11644395,0.028108943,-0.07202676,0.039202213,0.051579624,0.029956568,0.027711371,0.0045064157,0.02802119,-0.0316197,-0.046480075,-0.010858173,-0.029368592,-0.063534945,-0.08596135,0.023709247,0.00802056,-0.0005517223,0.006833738,-0.007177914,0.027697615,-0.00046229485,-0.06487683,0.003766517,-0.0037589194,-0.0059480886,0.046410315,-0.028010266,0.03995635,0.045144606,0.009430864,-0.031480573,0.09662637,0.010609626,0.057038534,-0.0731165,0.000635818,0.05937368,-0.07616059,0.00893826,-0.03440891,-0.028091034,-0.0356296,0.028463298,0.02711547,0.005973102,-0.012955558,0.004793098,-0.0356536,-0.0065240636,-0.057368543,-0.0009639888,0.09041709,0.03172333,0.018675799,-0.031099048,0.05060951,-0.105125,-0.015336,0.049107455,-0.04854182,0.051831953,-0.039912257,-0.06450373,-0.03561934,0.101808794,-0.021040393,0.088694215,-1.534493e-05,-0.012463984,-0.109047376,0.12629333,-0.00038242392,0.041761104,-0.052175328,-0.0068351096,0.09428058,-0.032673027,-0.024431545,-0.040917523,-0.0146124475,0.022738656,0.09919157,0.017986182,0.0054041985,0.030946141,-0.0056459475,-0.057550903,-0.00997606,-0.04645342,-0.05745204,0.0780619,-0.06901832,-0.04369523,0.032714993,0.08276024,0.017428968,0.11590972,-0.034861304,-0.004332807,-0.0077366363,0.067045346,-0.03484849,-0.050056897,-0.01185908,-0.0790988,0.049220182,-0.065277375,-0.046406645,-0.061238136,-0.08222957,-0.029576857,0.053606644,-0.03289768,0.0104020415,-0.080593795,0.06594584,-0.0052855383,0.031055378,-0.006982387,-0.06532798,0.06220068,-0.030161712,-0.03263639,0.15616025,-2.159319e-33,-0.027290137,-0.0360711,-0.03464015,-0.010672842,0.0031826328,0.023126846,-0.07882622,0.02471531,-0.019986998,-0.0043211156,0.017758062,-0.03528493,-0.028294304,-0.08465236,0.052271962,0.05242123,0.12129328,0.059156198,0.052930657,-0.017817834,0.025337316,-0.009450675,0.0039043762,0.012465433,0.055704203,-0.058857433,0.025895592,-0.06214528,-0.063338615,0.011626604,0.011325884,-0.030386,-0.008511325,0.050830517,0.040962562,0.037999205,-0.01420678,0.041311324,-0.04068325,0.077723466,0.008802608,-0.013388373,-0.0028520755,-0.08525987,0.07273028,0.0738245,0.02798685,-0.061933532,0.005619997,0.03970297,-0.040196754,0.008487803,-0.027765172,-0.0011093904,-0.063025996,0.0034157485,-0.042929403,-0.01232759,0.034086797,-0.07554571,0.0496994,-0.041200686,0.07693852,-0.07698062,0.008593164,-0.048989806,0.06352215,0.06419947,0.011975499,0.086038575,-0.08842048,0.02502505,0.0030321435,-0.0024040486,-0.075545706,0.024243938,0.022315921,0.018001566,-0.03904341,0.0028994514,-0.004555484,-0.022515325,0.030329056,0.004033897,0.028728187,-0.033201832,0.08467221,0.04081059,0.036547072,0.0044737915,-0.026801256,-0.012407034,0.016498838,-0.023067672,-0.10505071,7.5520737e-34,0.09773842,0.014814002,-0.07872168,0.023000762,-0.039033297,0.0647105,-0.04258293,0.064835005,0.005195346,0.020193836,0.057921447,-0.044539746,0.09645779,-0.047130894,0.036595274,0.08721524,0.04094716,-0.056649122,-0.013095514,-0.033966452,-0.06474839,-0.05653901,-0.08435515,0.033429053,0.0056967363,0.0058495617,0.026465217,0.0032610989,0.023444505,0.059653755,0.018802894,-0.01774131,-0.052722197,0.04841929,-0.028630583,0.07693708,0.05169238,0.099309556,0.013624465,0.04404033,-0.012001415,0.020537654,-0.027684044,0.054541405,0.022788068,0.025626803,-0.06630508,-0.084410906,-0.067646764,0.0280966,0.06662839,-0.032814138,-0.0362034,-0.11518941,-0.0421693,0.01309293,0.014324382,-0.056586068,-0.14280021,-0.03526104,-0.0015032232,-0.017224694,0.040451795,-0.052911405,-0.032580156,-0.09116669,-0.17257695,0.005111801,-0.003725649,-0.07479645,0.14384036,0.045651294,-0.11777589,0.050779063,-0.106699675,0.058595844,0.10899645,0.023563959,0.045061626,0.08037567,-0.05621432,0.016079431,0.007893006,0.04139981,-0.11038677,0.052986324,-0.013105467,0.04777036,-0.04134869,-0.12970302,-0.006520344,-0.0034757035,0.02771639,0.052847456,0.0002116129,-1.806445e-08,-0.038713492,-0.0640555,-0.0074082306,0.04273848,0.008130447,-0.097991064,0.03149244,0.035542417,-0.014185099,0.016702361,0.070999876,0.051144753,-0.08152294,-0.0041897898,0.030955864,0.114006326,-0.1045168,-0.024223337,-0.047723453,0.031458497,0.029197969,0.004071843,-0.050982397,-0.074386515,-0.0025971814,-0.0011782168,-0.008614907,0.023485065,0.043598015,-0.040782586,0.047959037,-0.011688812,-0.029152203,0.0055644806,-0.0372491,-0.014918253,-0.016203249,0.023040745,-0.027967393,0.065795675,0.04717312,0.020940032,0.044861794,-0.010618006,0.00027144697,0.00080118113,0.055099227,-0.03727649,-0.028473688,0.041941002,-0.018336881,0.024776626,0.046725027,0.022351053,-0.008839359,0.027426029,0.01216167,-0.0033278621,-0.03383548,-0.03689906,-0.055586096,0.041688107,0.022732724,0.022448707]
1	84815e7ac2	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	[0.010048813,0.043659616,-0.07911655,-0.007081447,-0.04087474,0.022482498,-0.057733253,0.011948928,0.09572539,0.027642753,0.0045325947,0.04740711,0.01294741,-0.066100255,-0.05618373,-0.071639545,-0.024246097,-0.012013972,-0.047967788,0.004613986,0.040491536,0.03217076,-0.015822176,-0.042182133,0.049383298,0.04975796,-0.030885896,0.116395734,-0.0271295,-0.04049805,-0.04267906,-0.018581146,0.06948563,0.055218015,0.0777766,0.05506659,0.026173292,-0.053489577,0.018335527,0.076116815,-0.0061950893,-0.064550705,0.052801553,0.039838362,0.04281178,0.0056368215,0.058862846,0.038517583,0.0146861365,0.008455228,-0.08130784,0.056554325,-0.029027542,0.079139404,-0.008001826,-0.07360539,0.0089075845,-0.009912396,-0.0334902,0.04576832,-0.1272581,0.030269409,-0.013458538,0.031025203,-0.019799534,0.00450813,0.028248148,-0.006051594,-0.036790602,-0.062177222,-0.04432595,-0.035250165,-0.075000346,0.052465037,-0.04748154,0.073749356,-0.060146216,-0.004111626,0.0031304252,-0.063463114,-0.019411718,-0.048239127,0.09096668,0.11666632,0.0027848207,-0.040379945,-0.011452624,0.053649683,0.018428253,0.090274334,-0.05087052,-0.022239244,0.06287562,0.08072387,-0.0355404,0.05942931,0.11529428,0.071827464,-0.010089551,-0.004261955,0.019326454,-0.014212809,-0.0009983318,0.03872549,-0.034635674,-0.071546264,0.05767027,0.02500832,0.09840005,-0.05628034,0.059937138,0.019696273,-0.055966787,-0.110975526,-0.05586848,-0.015003107,-0.111156724,-0.053184025,-0.041821733,-0.10871095,-0.082226716,-0.06406891,-0.088864625,0.031775944,-0.0056154677,0.017570777,0.062761836,-5.6235898e-34,-0.08271394,-0.011479948,0.07800508,-0.025935022,-0.06378881,-0.033241544,-0.03705608,-0.017803425,-0.081780955,0.026271489,0.0135788405,0.03096396,-0.005121078,0.0069894437,-0.064023,0.020150904,-0.020433532,-0.08035258,-0.05576033,0.004088703,0.07211363,0.024165533,0.06230765,-0.036598764,-0.0063794786,0.019433329,-0.018769825,-0.06975575,0.007576482,0.025780898,0.009456293,-0.059586197,-0.068717234,-0.07631506,0.0022282728,-0.04070278,-0.0034880429,-0.009839278,-0.007339934,0.03848514,0.026693685,0.016050557,0.042072106,0.05841259,-0.010927372,0.009031024,-0.0378933,0.0050288783,0.026625142,-0.06451378,-0.017492222,0.053291496,0.07350239,0.040279683,-0.010049854,-0.043744,0.08787634,-0.052675687,-0.100356184,-0.027753897,-0.033110384,0.04306053,0.045659248,0.024613522,-0.02723255,-0.0927956,0.06549288,-0.030490931,-0.030970722,-0.03365963,-0.041631572,0.00531881,0.087701686,-0.014906163,-0.01692143,0.046101652,-0.010037068,-0.0033998413,0.024943642,-0.08797972,0.048787445,0.0054832036,0.07480702,-0.019886024,-0.10276479,0.037962962,0.019129327,-0.021196533,0.007548954,-0.079916455,0.04024575,0.013359807,0.028521817,0.0092123905,0.017272219,-4.618418e-34,0.036252636,0.0031086118,-0.0030329989,0.059307694,0.033731822,-0.05854106,0.035816573,0.0051269536,0.0009756782,0.024262827,0.047551557,0.015091288,-0.051244903,-0.01950214,0.092717454,0.025589637,-0.01741544,0.07127432,-0.07115738,-0.08944065,-0.070498355,-0.017828876,0.07185643,0.055069074,0.12743245,-0.027435297,0.021219134,-0.011353968,-0.04493494,0.0062137847,-0.04717437,0.10568709,0.0136235505,0.006430651,-0.051568087,-0.010803612,0.0129593685,-0.024056986,0.05615658,0.1409984,0.008422745,0.054551136,-0.0677019,0.054320738,0.070908524,0.06419133,-0.038608685,0.072590575,0.0050825686,0.030798646,0.046881877,0.117548555,-0.07374207,-0.06332917,0.10700148,0.038297955,-0.03913814,0.06409629,-0.06282945,-0.11613603,-0.02321154,-0.022987299,0.07022307,-0.0412111,0.074611306,0.08904157,0.0017001261,-0.050649233,0.0020848229,-0.10532288,0.018075839,-0.08188205,-0.015569939,-0.008279485,-0.018670315,-0.036889073,-0.040346127,0.017021568,-0.057320148,0.075014934,0.040739052,0.0026426408,0.01741294,0.083590046,0.034517206,0.03665254,-0.03923704,-0.03303093,-0.04644885,0.067495435,-0.030327665,0.02470024,0.050787393,0.042299766,-0.020739926,-2.698059e-08,0.006802993,-0.10170434,-0.060093824,-0.029610625,0.039654206,0.04308404,-0.09922495,0.015915878,0.047458347,0.0138184335,0.04364319,-0.042347174,-0.054122258,-0.047929406,-0.02759037,0.015948437,0.100013405,-0.08809836,-0.03610111,-0.020562086,0.025902957,0.057305314,-0.009580098,0.049625903,0.0081353625,-0.037784137,-0.09246198,0.029630141,0.06501826,-0.028062014,0.017901637,0.0074610575,0.0034919754,-0.066443235,-0.039854243,0.0872867,0.05487131,0.023864407,0.06851725,0.013410367,0.040102173,-0.06496811,-0.09183062,0.030541148,-0.022493653,-0.0063291015,0.0042924173,0.043497525,0.009246399,-0.064963,0.042158082,-0.06668438,-0.0031348057,0.013678042,-0.0354505,-0.07869707,0.0029807517,0.024795163,0.0292698,-0.034421954,-0.017904827,0.043579906,0.019992983,-0.029741218]
1	84815e7ac2	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	[0.0078377975,0.056459587,-0.1454351,0.025413867,-0.01973728,0.015527299,-0.029881442,0.08119905,0.051048253,0.007288556,-0.014098268,0.0008934861,-0.016202545,-0.12097222,-0.048451412,-0.033493586,-0.08221394,0.0073636854,-0.012500268,-0.021380415,0.009063085,0.019040365,-0.051811617,-0.0019840759,0.014152277,0.029714847,-0.010216916,0.03345024,-0.081245914,0.04462934,-0.07174664,-0.061289143,0.04587068,0.07413537,0.03200977,-0.004354027,0.0142052295,0.039915346,-0.0250727,0.07503415,-0.016500285,-0.022748297,0.033039443,0.019270228,0.050967157,-0.049624987,0.015382854,0.021541523,0.043437954,0.025239287,-0.10131935,0.024336172,-0.019464787,-0.007900887,-0.0023473036,-0.008743534,-0.004113241,-0.046762142,0.04484034,-0.0015461494,-0.04546732,0.026872626,-0.022654982,0.030661678,-0.047250874,-0.0074142204,-0.050307527,0.06910323,0.042334102,-0.06991005,-0.060066625,0.03263215,-0.027778199,-0.007627249,-0.012006494,-0.04828944,-0.051711585,-0.038118556,0.035595443,-0.06470456,0.016916264,-0.061805442,0.05330273,0.06465815,-0.044066258,-0.016202804,0.021685375,0.09131013,-0.01960517,0.012713073,-0.06564353,0.058665264,0.0605201,0.06457916,-0.045965586,0.12711783,0.05341402,0.012872451,0.072889216,0.002498011,0.021911772,-0.0020778573,0.037327636,0.036110606,-0.05859299,-0.04609629,0.059863005,0.016630499,0.032773875,-0.028094914,0.07851432,0.048940662,-0.097251676,-0.04130307,0.021269372,-0.060531072,-0.10283152,-0.0659607,-0.04442608,0.020479573,0.004109624,-0.01309295,-0.031957828,0.04859874,0.028367028,-0.05034643,0.06882606,-3.225527e-33,-0.071436025,-0.073855035,0.05420445,0.036066845,-0.007703942,-0.058173522,0.028097725,0.033232465,-0.03127951,0.07168626,-0.058548387,0.05824312,-0.03793035,0.045998327,-0.057023972,0.021409277,-0.060545087,-0.08760668,-0.021278244,-0.011349861,0.098599195,-0.0033138564,0.07822828,0.037785497,0.015924376,-0.024800902,0.012658599,-0.032040562,0.021914486,0.020895172,0.03454047,-0.033495907,-0.018552708,-0.1298813,0.036754236,0.02408596,0.03143261,-0.0070233084,-0.050158404,-0.03582462,-0.015190656,-0.0132635785,0.11841334,0.073902406,-0.029737076,0.0014001728,-0.078812316,0.05694936,-0.047209855,0.024455417,-0.038274243,0.0034044774,0.043726724,0.007308805,-0.026946623,-0.0019801564,-0.020820606,-0.023422057,-0.048112623,-0.004244136,0.04123774,0.046342444,0.0012434357,0.048917588,-0.044322312,-0.01686454,0.05393048,0.011315607,0.0009655475,-0.06503122,-0.024717128,0.002319571,0.05907791,-0.07730055,0.07194669,0.011519749,-0.0041307188,0.024436345,0.006237857,-0.094488606,0.061268218,-0.06897704,0.039063636,-0.009422505,-0.073472634,0.020633623,-0.002409006,-0.0016177227,0.021402769,-0.033199478,-0.013563171,0.050475385,-0.019673036,-0.060543153,-0.029071536,1.227199e-33,0.032270998,0.005076514,-0.024551488,0.043531664,0.08247504,0.030091982,0.0074331434,0.0029766597,0.010957936,0.0099704405,-0.0005378869,0.008197674,-0.037890792,0.059828464,0.079751484,0.069103934,-0.041063137,-0.034958635,-0.13484883,-0.10970854,-0.12807333,-0.0045805215,0.103803635,0.0041875592,0.0973439,-0.008400621,-0.05717825,-0.0113491975,-0.06870037,0.022709532,-0.03433959,0.10036265,-0.034344222,0.035076838,0.01897602,-0.032517612,0.037764564,-0.023008782,0.041005354,0.079959325,0.028820937,0.036527492,-0.058265623,-0.0259336,0.10554343,0.12680316,0.04991431,0.09922804,0.025271796,0.038418263,0.011732362,0.008592073,-0.053561002,0.0010010164,0.14520204,0.07531604,0.025757873,-0.026461279,-0.077771634,-0.09539,-0.055554014,-0.07360113,0.026396403,-0.01851499,0.06798573,0.045051936,0.026198804,-0.054019347,0.015958805,-0.05012579,-0.01375493,-0.02482435,-0.039077386,-0.10486431,-0.03460973,0.026506338,-0.0913055,-0.038041584,-0.08914122,0.08364406,0.07030051,-0.013869413,0.06059146,0.04638913,0.07896125,-0.018446825,-0.01859301,-0.08704437,0.0012815638,0.13247369,-0.06328898,0.043102868,0.020205602,-0.02649516,-0.04393124,-1.764886e-08,-0.04165365,0.0327922,-0.08843096,-0.010467992,0.01428826,0.005398117,-0.058228888,0.0048075067,0.0047561186,0.05347203,0.02182035,-0.111980304,-0.03189445,0.051594578,-0.05485411,0.010717906,0.078590155,-0.11137016,-0.009326639,-0.020628273,0.059319746,0.026988273,-0.020803561,0.08289622,0.048848253,-0.05454602,-0.08826941,0.019950135,0.082434945,-0.043970354,0.027945697,0.035333894,0.019148156,-0.05413517,-0.044027332,0.005527166,0.08580166,0.0073062945,0.068050765,-0.01791828,0.025248379,0.0042947195,-0.07798153,0.040394623,0.034958117,-0.06805287,0.014100817,0.033583764,0.05387935,-0.02796948,-0.03880611,-0.0148655465,0.02363777,0.070977844,-0.02470207,-0.095429145,0.003151674,0.024432711,-0.005983586,-0.08329785,-0.030309997,0.042159796,-0.023370704,-0.009786781]
2	0c01fb267c	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	[0.082616284,0.09554901,-0.0045016403,0.0062664323,0.020026878,-0.054369524,-0.052572295,0.036512066,0.01943401,-0.012110894,0.009177855,-0.046437744,-0.008196898,-0.030342564,-0.01719899,0.01886818,-0.0042751427,-0.037799615,-0.02669386,0.002334638,0.073578164,0.021228751,0.07053041,0.06327492,0.11526855,0.08628719,-0.05101181,0.053640213,0.002523358,0.03183403,-0.060750376,0.045295645,-0.023705322,-0.042703435,-0.045151886,-0.059433963,0.0079187965,0.044562265,-0.059253734,0.05911207,-0.018536767,-0.12175295,0.049835652,0.028316883,-0.0734204,0.040688347,0.033495374,0.08511824,0.0129760355,0.05027579,0.09992183,0.011273205,-0.062439453,-0.010633064,-0.030297043,-0.054077357,0.048451792,0.0037774711,0.09836734,0.035344236,-0.062313948,-0.010417099,-0.06828048,-0.0060758414,0.0016877891,-0.08203411,-0.02050849,-0.026404744,-0.053699303,-0.0064477865,0.075987644,-0.0396117,0.119906105,-0.09459549,-0.04495065,-0.042637322,0.042322244,-0.048140913,0.0924007,-0.11049346,0.0270867,0.00325814,-0.0948573,0.09534041,0.11423082,0.078891255,0.06698585,0.007117411,-0.018816318,-0.07057047,0.018016322,0.020062,-0.008645342,0.061215885,-0.002077803,0.05936165,-0.041196927,-0.0037401607,-0.00054588297,-0.0075027053,-0.020262409,0.0033596344,0.009899756,0.023920571,0.033187248,0.002290775,-0.054758225,0.03985824,-0.04349378,-0.016653204,0.0052269776,-0.03478373,0.005665978,0.038863663,0.11145891,-0.04926225,0.031453922,-0.02092906,0.0051158327,0.07413901,-0.008809542,-0.0010630931,-0.022769611,0.0534057,0.022148421,0.08332953,0.12843469,6.710643e-34,-0.016147846,0.0057521234,0.12818053,-0.06908651,-0.014811498,0.011096838,-0.055204906,0.12161228,0.036967006,0.0154744815,0.040814184,0.03439373,0.0123199215,0.033332463,-0.028035691,-0.032027893,0.07370075,-0.024126844,-0.002825738,0.024022533,0.06903386,-0.025587382,0.0019102542,0.042284917,0.0099059325,0.056313608,0.0798559,0.027277205,-0.035876945,0.042663027,0.1281191,-0.03230551,-0.0034446572,-0.03510613,-0.113336876,0.02393043,0.024359414,-0.0004611631,-0.018984854,0.03883222,-0.0599335,0.032405764,0.029697334,-0.032005522,-0.0138539905,0.10005564,0.01930415,0.023396095,0.08680102,0.023816466,-0.014307695,-0.013267697,-0.031581532,-0.0188979,-0.016509233,-0.0001787108,-0.012458138,0.02404033,-0.0038530666,-0.034330703,-0.102135524,0.08456275,0.04919228,-0.0037273036,0.0052735875,-0.06641459,0.026911613,0.00472742,-0.066528566,-0.086512715,-0.023782542,-0.06453364,0.02525329,-0.008196411,0.04593877,-0.0051599476,0.03306125,0.038510386,-0.047724232,-0.011412421,-0.06799675,-0.025282033,0.091058284,-0.06511302,0.07392921,-0.086867094,-0.025091626,0.07928461,0.016121142,0.01411433,0.08070051,0.024329655,0.022147324,0.033778813,-0.09304668,-1.4365361e-34,-0.027889749,0.13829707,0.004485865,0.0844245,0.065702036,0.0045071836,-0.03460415,-0.0521878,-0.07393735,-0.0068813562,0.0112913195,-0.10565117,-0.044028714,-0.012370654,0.034087293,-0.027613772,-0.02953768,-0.043885235,-0.046913974,0.01662347,-0.111271456,0.016630944,-0.036923442,-0.022473598,-0.0030877383,0.016100524,0.027710974,-0.014943043,-0.055108353,-0.08443538,-0.06967176,0.0061838506,-0.013783389,-0.01194632,-0.023044761,-0.033109646,-0.022190088,0.033509545,0.016874572,0.036810484,0.017553777,0.032639932,0.017761938,-0.0012786459,-0.084079444,-0.013122028,-0.0130269015,-0.08148349,0.055590685,-0.099503465,0.10901794,-0.058832716,-0.1078725,0.008611266,-0.008233624,0.038693022,0.045769952,0.07735273,-0.08236768,-0.041779786,0.0015169607,-0.026850939,-0.029857997,0.056090653,-0.03721002,-0.010542973,-0.0007238641,-0.023125315,0.072428204,-0.039303627,-0.0288027,0.07748033,0.010511889,-0.0072342325,-0.039110463,-0.014311347,-0.032959584,-0.042560913,-0.03886415,0.0138835395,0.02063062,-0.040912222,-0.08069328,-0.021744832,0.027673824,-0.099342264,0.024481466,-0.027452188,-0.010148088,0.091326185,-0.0136032775,0.038672872,-0.10865231,0.03941592,0.05771616,-3.089585e-08,0.035152145,0.04470823,0.04563548,0.008694921,0.02360911,-0.0038154158,0.059248727,0.053052496,-0.059855107,0.04982106,0.018054826,0.0031825574,0.04114544,-0.036874037,0.0057048523,-0.08103987,0.021799572,-0.050552808,-0.029271219,0.005465318,0.004272105,0.056553762,-0.07362703,-0.011757777,0.03473844,0.06736669,0.04825459,0.058763005,0.06808002,-0.052834246,-0.012281609,-0.0106079895,-0.06942867,-0.0863266,-0.023108825,0.052100383,-0.12156672,-0.03492001,0.042430937,0.07039164,0.06671042,-0.038102742,-0.028005602,-0.0032408563,-0.053927626,-0.037245553,-0.10366367,-0.046832684,-0.0025282723,-0.026081791,0.025523601,-0.023408264,0.024524098,-0.007256496,0.04719905,-0.009743069,-0.0320946,-0.048569668,-0.10267664,0.0013658764,0.024935821,-0.02208306,-0.082563005,0.017336313]
2	0c01fb267c	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	[0.014799354,0.1256403,-0.04040219,0.024082424,0.0260213,-0.040522378,-0.064458296,0.043619446,0.010199276,-0.04008422,0.027209306,-0.04763202,-0.009832434,-0.024028568,-0.016405875,0.014920322,0.03021575,-0.017641295,0.01803248,-0.01912238,0.056094434,0.023653466,0.07282208,0.0703236,0.07509245,0.072904214,-0.071201816,0.06825159,-0.0007011272,0.031224772,-0.04489186,0.045803085,-0.01962173,-0.024781507,-0.048221767,-0.044990983,0.063630976,0.044118874,-0.044524003,0.042469,-0.013372329,-0.13385592,0.07238446,0.0139148785,-0.045680806,0.055751443,0.030520374,0.07202046,0.028667398,0.05647256,0.12921986,0.008377337,-0.02077212,-0.002458786,-0.0027233115,-0.06042895,0.014026491,0.011468565,0.08482744,0.03153684,-0.03453345,-0.0082015125,-0.0945274,0.0031685224,0.0025561845,-0.07253959,-0.019853046,-0.01943745,-0.022427443,-0.020210002,0.034583874,-0.055003516,0.086431004,-0.08152013,-0.06672911,-0.013272287,0.0062869578,-0.034941304,0.06833016,-0.08576652,0.006646974,0.009847342,-0.10839865,0.107827246,0.10121957,0.07813041,0.071631,0.0148731,-0.017442347,-0.086613365,0.017545853,0.04376686,-0.036226403,0.0655806,-0.013396298,0.06806855,-0.036673788,0.0007566228,-0.0058359927,0.015035716,0.022563059,0.0016324758,0.0012721911,0.009659009,-0.010705451,-0.018533465,-0.05328388,0.05591805,-0.015866393,-0.024700176,0.029848907,-0.021520922,-0.017866006,0.009899913,0.08485233,-0.051703807,0.01420714,-0.024590328,0.018958593,0.07121881,-0.011315096,-0.018358117,-0.047523525,0.058079015,0.04091962,0.09821263,0.10441252,-1.595886e-33,-0.0025542502,0.020377692,0.078351505,-0.057383362,6.9691065e-05,0.024108846,-0.059917726,0.09415514,0.07129788,0.02758508,0.028521877,0.06358524,0.012381454,0.03821457,-0.0058700237,-0.08316459,0.029987002,-0.030138189,0.016816596,-0.009286616,0.030863227,-0.042565625,0.018327337,0.018505128,0.060173973,0.07012402,0.08410761,0.030464713,-0.009443156,0.04960713,0.15444382,0.009992921,-0.01981564,-0.026054062,-0.1124652,0.039328393,-0.030228138,-0.023444919,-0.03760163,0.03635712,-0.010614507,0.054977972,0.024607515,-0.0026434693,-0.0103839375,0.066719934,0.018611275,0.046220597,0.08848085,0.028052375,-0.031280164,-0.012375114,-0.0807616,-0.04405422,-0.0039663436,0.049144674,-0.0009893504,0.00013343942,-0.026065674,-0.057822302,-0.12141964,0.105867006,0.049157277,0.00687917,0.009831956,-0.06321571,0.0026755848,0.0024961515,-0.08188209,-0.08071132,-0.019797105,-0.06506235,0.028686162,-0.036797795,0.024450291,-0.0055763586,0.030341528,0.041646317,-0.04344656,-0.004228236,-0.045647882,-0.064257994,0.0821396,-0.052185945,0.07148522,-0.08278123,-0.03272778,0.052578613,-0.014074405,-0.0035225784,0.06795348,0.021546818,-0.018662758,0.01335906,-0.108787715,1.920691e-33,-0.02065872,0.11690274,0.01908955,0.08110464,0.0782188,-0.014314899,0.0036778993,-0.0015541296,-0.046921305,0.012861145,0.008993176,-0.08078366,-0.0010764255,0.010895172,0.026855739,-0.010824923,-0.032154165,-0.014944,-0.030679082,0.00944347,-0.08482376,0.06023174,-0.042649634,-0.025327964,-0.023861438,0.024407132,0.0055026044,-0.04403973,-0.07399332,-0.0906062,-0.06513024,0.00471277,-0.02753659,-0.013387814,-0.028801465,-0.01139813,0.054668654,0.06011743,-0.0370968,0.033885382,0.021437159,0.04849807,0.029150194,-0.002150195,-0.11885321,0.017700216,0.0029700908,-0.075069785,0.03206765,-0.07118244,0.090078354,-0.06168649,-0.103619464,0.048344534,0.004100869,0.016335752,0.043034095,0.06358283,-0.1274567,-0.023175078,0.020440022,-0.04104959,-0.028958572,0.049191557,-0.014158485,-0.020864328,0.023738695,-0.010726906,0.06998924,0.010945778,0.055044148,0.051118564,0.03238981,-0.012497463,-0.054677892,-0.03566258,-0.010619064,-0.043753553,-0.06460518,0.021095088,-0.023773355,-0.061581008,-0.07636846,-0.006264989,0.047025625,-0.1051625,-0.021975564,-0.02910802,-0.0038717876,0.09190109,0.0071168803,0.03968355,-0.10493738,0.03046031,0.057926267,-1.880162e-08,0.0057457434,0.042109434,0.035744984,-0.02646043,0.014756521,-0.027114946,0.07579853,0.052781746,-0.0862448,0.018757217,0.06469068,0.003213484,0.048140343,-0.026996797,0.030797165,-0.057819854,0.0342411,-0.024844611,-0.06268407,0.028438715,0.0029867,0.05815791,-0.040943377,-0.037788775,0.053872358,0.05700236,0.047749847,0.08044468,0.096081614,-0.047482606,-0.051771153,0.0023177352,-0.06334021,-0.08352328,-0.047980275,0.076340005,-0.15208386,-0.034135398,0.024394697,0.05957554,0.0606574,-0.02581545,-0.056270275,0.020298993,-0.016317653,-0.024233982,-0.12963086,-0.018340005,-0.032790583,0.008613202,0.008137954,-0.03018541,0.033975746,0.004016895,0.019833187,-0.013973653,-0.01650015,-0.06987205,-0.07758352,0.006909376,0.037655134,-0.038643375,-0.08059201,0.00081213925]
2	0c01fb267c	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	[-0.0047643553,0.0010680383,0.003999702,0.047562543,-0.0027280392,-0.05100363,-0.057971753,0.056917034,0.097041056,0.05363883,0.007780275,0.0927515,-0.01152602,-0.04799384,-0.10040438,-0.05645307,-0.0051477468,0.030381223,-0.019298883,-0.06652104,0.037372213,0.0043654633,0.0239547,0.061725188,-0.024400327,0.028057707,-0.13631172,-0.0777818,0.0015382499,-0.039892137,-0.018030593,0.118143916,0.012400256,0.0011505539,-0.027639002,-0.017465742,0.03642298,0.05355283,0.00939376,0.040508516,0.05401805,0.04723943,-0.044454906,0.05172933,-0.02460201,-0.008212881,-0.03235642,-0.0012823192,0.008777999,0.06984844,-0.07558104,0.023133071,0.030896904,3.3433216e-06,0.04453357,-0.06845202,-0.023710316,0.10326627,-0.020466043,0.021321464,-0.03147485,0.05978105,-0.0770299,0.020547424,0.13305327,0.03463628,0.03010067,0.021863695,-0.070066854,0.05921992,-0.0032316798,0.031384606,0.029680254,0.01413387,0.058084045,-0.05348568,-0.050234117,-0.03239709,0.09694773,0.018601693,-0.046883896,-0.101573944,0.040591937,-0.08054155,0.058647472,-0.070226416,0.0866353,-0.01903866,0.070891485,0.04922718,-0.0021852446,-0.10242432,0.08208841,0.06921528,0.024326706,0.08069179,-0.052191056,0.027690522,0.0039300583,0.03253801,0.0078006973,0.0856271,0.022297291,0.030797169,-0.017186653,-0.1401624,-0.032173544,0.03458395,-0.009198491,0.017134916,0.067017436,0.010193581,0.010016973,0.022165548,0.03172445,-0.01476416,0.06421985,0.026573246,-0.09698796,0.07616153,-0.021252435,0.012730812,-0.07075373,0.051936824,-0.00845971,-0.0142609,0.018297046,-2.9909348e-33,-0.038579598,0.019381443,0.061035167,-0.010124104,-0.058367614,0.02596121,-0.056583956,0.02423724,0.0435325,-0.03483816,-0.003008819,0.08423027,-0.027237026,0.101675816,-0.05559921,0.0012891361,-0.014161379,0.1198084,0.05404274,-0.065805346,0.012631048,-0.09185098,-0.033463016,-0.05199878,-0.035222985,0.040236652,0.0076628956,0.065711394,-0.040109623,-0.00222103,-0.014281053,0.06271484,0.0011143374,-0.052588318,0.03605276,-0.09551808,0.078957476,0.019193513,0.022986107,0.037056565,-0.059001703,0.057660017,0.079632215,-0.050597653,0.026994294,0.04001229,-0.02503294,-0.070069686,-0.09639925,0.02909384,-0.024456538,0.038051363,-0.012098667,0.042271037,0.0005529214,0.011808931,-0.008965229,-0.031052174,0.016813446,0.06430372,0.052337907,0.055754308,0.03520682,0.06325007,-0.0024658237,0.13187532,-0.09062251,-0.005929471,-0.054154623,0.036519673,-0.048828065,-0.028512074,-0.0073888297,0.014540952,-0.10753497,-0.04718264,0.0064566713,-0.0017063005,0.013310046,0.013835568,-0.043533336,-0.036307707,0.07798284,-0.010171134,-0.05932008,-0.030600438,-0.037094075,-0.05968111,-0.035003927,-0.016050251,0.06965529,-0.023962904,0.052161645,-0.09640141,-0.038517274,1.8992787e-33,-0.13294612,-0.039770193,-0.050511654,0.08468,-0.044865966,0.017781114,-0.059305638,0.023991171,0.08444946,0.020639932,0.018869583,0.003395415,-0.035497844,0.040741254,-0.018327784,-0.0639776,0.08762686,-0.043909602,-0.047113612,0.014263968,0.0032443171,-0.025227742,-0.05924795,0.01670905,0.05138856,0.02919831,-0.03793287,-0.023308435,-0.008415429,-0.03531673,-0.060321864,-0.03942723,-0.07578867,-0.06818979,-0.07117672,-0.0009804004,0.04207821,0.07424573,-0.039435256,0.017749513,0.038010653,0.059513662,-0.047824144,-0.05514703,0.020651812,-0.07514255,0.01437375,-0.014016675,0.029655954,-0.010456309,0.047025606,-0.014419259,0.03776626,0.042470355,-0.031174826,0.06849583,-0.0352519,0.054013014,-0.013186987,-0.047627192,-0.026258029,-0.016490677,-0.11290131,0.0045702327,0.004441003,0.00273715,-0.0020502873,0.00566356,0.10939491,-0.05893028,0.13630663,-0.035660133,-0.027464194,-0.047085803,-0.0051680203,0.085015304,-0.030581016,-0.044668406,-0.011493737,0.018793138,-0.017454073,-0.004623464,0.030567959,0.035590257,0.02932338,-0.029790023,-0.031727552,-0.027490757,-0.053814262,0.12218655,-0.06673729,-0.014145618,-0.055440105,0.020423617,-0.03978793,-1.9037193e-08,-0.03459219,-0.0077154427,-0.011799902,0.058239058,0.11257396,-0.045735653,0.04359286,-0.018169196,-0.05914659,0.009366849,0.06937111,-0.012713918,0.02592508,-0.054252096,0.014440898,0.045146715,0.033960294,-0.07315767,-0.08759269,0.0007098291,0.008689874,0.036746264,-0.03902821,-0.03169836,0.0690488,0.078129165,-0.020317039,0.10665202,-0.014810508,-0.0703288,0.04379509,0.019389324,-0.012591497,-0.006331524,0.006052173,-0.028105665,0.010173789,0.052782387,0.029189285,0.049690146,-0.05738396,-0.060227755,0.04670973,0.10691277,0.0068081273,-0.009438365,-0.047306698,0.008768467,-0.038893204,-0.007920605,0.04273057,0.05003922,0.051061183,-0.0050124642,0.065141276,-0.05666833,0.0045837658,0.002414284,-0.1439492,0.045743283,0.06858189,-0.0020992674,-0.026901163,-0.006622578]
6	0c01fb267c	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	[0.0061188047,0.01456012,0.016607657,0.043043308,0.060450826,-0.045174677,-0.07401618,0.0012581476,-0.0022984121,-0.0006291439,0.016787663,-0.01884528,-0.0042436305,-0.010065288,0.003568126,0.073180445,-0.048506025,-0.01280039,-0.00817119,0.03912676,-0.12659808,-0.041498583,-0.0066770986,0.016127653,0.02857684,-0.052336223,0.0030952168,-0.005428348,0.03737659,-0.06695982,0.032678124,0.08425526,-0.16663966,-0.032637667,0.065777235,0.03576418,0.035583925,-0.09810349,0.0072107334,-0.0407101,0.033564523,0.103796236,0.055086683,0.11658873,-0.034589674,0.054309342,0.053742923,0.020136544,-0.010172485,0.029887225,-0.035129797,-0.0030554424,0.05037855,-0.06266995,0.08440447,0.045193583,-0.02479777,0.027676439,0.05648348,0.07599675,0.040970486,0.022365473,0.010874223,-0.07688382,0.019781781,0.015115878,0.025735283,0.0026856603,0.0011724434,-0.05528177,-0.06207978,-0.024463147,-0.012288689,0.040115725,0.031605713,0.1544893,-0.019257057,-0.033368483,0.006386418,-0.062480077,0.0025061597,0.022213338,0.015963262,-0.058161188,0.12165436,0.10173359,0.06310068,0.0050790664,-0.003939943,0.051189117,0.06120261,0.053927757,0.008092335,-0.0117867645,0.054428842,0.0058458396,0.0023057577,-0.012897259,-0.033174023,0.036689777,0.02907614,0.039364226,0.12814014,0.015364208,-0.069672,-0.032835413,0.0009830615,0.1710235,-0.08418341,-0.055080604,-0.004869181,-0.068263166,-0.020635298,-0.065687984,0.01305899,0.031190325,-0.028898615,-0.024870345,0.017970588,-0.036288098,0.03322497,-0.00037240144,-0.062150877,-0.011470187,-0.118458204,-0.036990955,0.05898556,-2.0821998e-33,0.031759914,-0.006445109,-0.06231201,0.02570641,0.061084226,-0.06998235,0.015147195,0.026539579,-0.1370919,-0.08540537,-0.00013973266,-0.06399681,-0.058074985,-0.0069741965,0.02897772,-0.09028134,0.01820499,0.0293191,-0.07554738,-0.020675339,0.06423475,0.017972013,0.012056461,-0.04853091,0.08747303,0.09594675,0.06121873,0.03804353,-0.019304145,-0.012210533,-0.018767895,0.104403734,0.043455753,0.008416087,0.047255434,-0.022077583,-0.046027713,0.016534593,-0.112949036,0.021701558,-0.038183875,0.0303741,0.0028873696,-0.020014951,0.033974662,-0.056834556,-5.3543255e-05,-0.04952313,-0.0040532057,-0.05947865,-0.0029812383,0.042789035,-0.037884206,0.10667621,-0.0037971584,1.6110733e-06,-0.057757962,-0.030245604,0.022829482,-0.06659786,0.006103011,0.03613856,-0.09131513,-0.01131057,0.013716897,0.018732715,-0.07915553,0.070311114,0.027129397,-0.0025331536,0.051483043,-0.089571126,0.062474318,-0.022400903,0.037596807,-0.015536878,-0.14965779,-0.055374596,-0.019186297,0.058743328,0.020656342,-0.014127594,0.014625776,-0.038402002,0.06518678,-0.039231233,-0.045165308,0.0105796475,-0.07856255,0.026030075,0.05713173,-0.0037089717,0.043669444,0.025634462,-0.032517083,-1.3430023e-34,0.035066128,-0.040076636,0.031914655,-0.00426344,-0.05225375,-0.038047377,-0.103938416,-0.04904457,-0.03693837,-0.008746122,0.0650691,0.030563988,-0.090454,0.085140795,0.021666532,-0.008089852,0.045581337,-0.027001085,0.031922925,0.0789929,0.053467426,-0.024390778,0.005002376,-0.007126208,0.037390046,0.04214113,0.074892074,0.015650153,0.059079356,-0.006812737,0.05779462,0.03408937,-0.059602823,-0.06185701,0.04047816,0.045136675,-0.037379816,-0.012057026,-0.02605569,-0.045682024,0.1091631,-0.015902214,-0.01995126,-0.0026644394,0.053200748,-0.02786404,-0.064653516,-0.09450146,-0.06008827,0.013192376,0.08630128,0.027990595,0.025115563,-0.07311035,-0.005750248,-0.03892632,-0.0035481674,0.042345755,-0.05826728,-0.0013842997,0.015086521,-0.040824078,-0.03269742,-0.020095007,0.038835194,-0.03468945,0.008010837,0.101384506,0.010213774,-0.016442908,0.00013541355,0.036719967,-0.081098855,-0.05516598,-0.01745273,-0.032372456,-0.0228073,0.08255003,0.04534758,0.048589393,-0.026900439,-0.043486733,-0.004547314,0.015691852,0.030548636,-0.060147703,-0.01007376,0.046804737,0.0005926131,-0.020384107,-0.0003535688,-0.06713338,0.0072001754,0.12571196,-0.07520586,-3.396451e-08,0.025051465,0.046698187,-0.07343213,-0.0053420626,0.05631801,-0.016330535,0.0073264344,0.06300559,-0.02860432,0.080967925,0.011161509,-0.027486574,-0.050092377,0.059526026,-0.010462932,-0.064297676,-0.11427409,-0.017403508,0.014481806,-0.064658135,-0.09768092,-0.04749182,-0.0018990232,0.06586966,-0.026831383,-0.017240793,0.06507368,0.051845185,0.0095372945,0.052854534,-0.0036811796,0.022371948,-0.09723542,-0.05176467,-0.045651548,0.0037713316,0.03302354,-0.0029949932,-0.0020988004,-0.045090258,0.0037697868,0.061100345,0.0029565713,-0.020425798,0.08100539,-0.024660213,-0.040196903,-0.00073941896,-0.050076805,-0.031107344,-0.02512961,0.046580646,-0.079482734,0.022215994,0.045621287,-0.07349805,-0.006546428,0.074080735,-0.002116582,-0.030079637,0.046996403,-0.10145624,0.002737506,0.0636113]
6	0c01fb267c	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	[8.6828724e-05,0.011690603,0.038817666,0.022277294,0.045640476,-0.06035461,-0.09529341,0.002000652,0.013735986,-0.011480812,-0.028430304,-0.039302744,0.0018318616,-0.009556504,-0.00974269,0.023285024,-0.049587175,-0.030015534,0.004336483,0.06152462,-0.12768401,0.0005412544,-0.03996396,0.050349474,0.0654069,-0.051779125,-0.021731144,-0.0018765221,0.0061262506,-0.020393722,-0.018806862,0.11611146,-0.16584764,-0.06444426,0.062436223,0.04682872,0.03011298,-0.081429586,0.006895334,-0.0077611962,0.040891718,0.08004867,0.049480036,0.11523404,-0.037170622,0.035624545,0.011127465,-0.034603957,0.0040806555,0.058423683,-0.07783642,0.003639874,0.054475427,-0.06572867,0.09235168,0.029417092,-0.02160112,0.043164454,0.08094413,0.05385645,0.046277754,0.0057482724,-0.011521128,-0.073616,0.05540254,-0.029811144,-0.011406623,-0.0025269517,0.0022427128,-0.024213219,-0.055884454,-0.029826421,-0.059234273,0.017099528,0.013213497,0.14583169,0.003014384,-0.089564845,0.01608446,-0.06713957,0.00019237926,0.011304252,0.0029851692,-0.060397092,0.08854605,0.09389492,0.06412889,-0.033340096,0.021303141,0.052700564,0.054450504,0.039744675,0.0420088,-0.013514352,0.084827386,-0.00094796595,-5.798474e-07,-0.018278584,-0.02528362,0.04101763,0.0022264437,0.021898206,0.11490329,0.014711986,-0.03555955,-0.012871362,-0.011998219,0.0867078,-0.03704154,-0.051953252,-0.032479726,-0.060879283,-0.013890119,-0.07373576,0.03455385,0.04076659,-0.043499853,0.0149648385,0.02884194,0.005847101,0.016039468,-0.020623641,-0.085987054,-0.017088044,-0.0673768,0.022942418,0.06163872,-4.22024e-33,0.011284651,-0.009627573,-0.050941538,0.040381454,0.07617091,-0.0841628,-0.0037316503,0.03368118,-0.06310709,-0.09622252,-0.036785528,-0.060196254,-0.046297565,0.0023696912,0.001993975,-0.051034916,0.024899026,0.03748319,-0.06164698,-0.02234306,0.09533907,0.013632106,0.014587624,-0.06576864,0.056024373,0.06865005,0.07627329,0.054963592,-0.043435674,-4.0537856e-05,-0.022629598,0.10232093,0.06603818,-0.014245619,0.036153216,0.009284921,0.0011348382,0.017437305,-0.11478181,0.00982095,-0.030705228,0.012709931,-0.011459552,-0.009451972,0.032285202,-0.06461973,0.009291937,-0.026773194,0.019621093,-0.07769354,0.0011745049,0.010764427,-0.03715091,0.10188957,0.0015725311,-0.0019125378,-0.063947365,-0.062334284,0.03952305,-0.045136914,0.013850202,0.013820404,-0.105849005,0.023223374,-0.00041626068,0.010169917,-0.060433287,0.036053978,0.048618864,-0.020036085,0.023157315,-0.1049267,0.06534632,-0.0522694,0.030854661,0.012639364,-0.16474088,-0.035570048,0.007934678,0.061530735,0.052583262,-0.025001034,0.023120526,-0.05870566,0.11535781,-0.0132045,-0.060053177,0.026593318,-0.04878489,0.042039707,0.021473251,-0.0366684,0.03402752,0.06821615,0.002894549,1.8789225e-33,0.03272115,-0.026781974,0.00042176945,-0.029801907,-0.04901643,-0.009270575,-0.12985985,-0.09603647,-0.052509796,0.0121384235,0.062284727,-0.0017666604,-0.08321285,0.06510112,0.00756744,-0.06474148,0.037723575,-0.06796231,0.034802735,0.07701077,0.04213425,-0.034897428,-0.05682059,-0.030421574,0.05484814,0.023511192,0.07274711,0.010047832,0.048878208,-0.0062707462,0.0827191,-0.0044238833,-0.083422974,-0.024722897,0.038465895,0.10208152,-0.050679304,-0.0100348,-0.014200486,-0.08258854,0.100420944,-0.013405014,0.021191515,0.018568756,0.06735295,-0.013601281,-0.0036853156,-0.083982475,-0.037877757,0.013945884,0.082739614,-0.010389762,0.0256255,-0.04786755,-0.034052163,0.005604941,0.0188976,0.041936915,-0.05236927,-0.009851275,0.036654204,-0.012104515,0.0046641976,-0.03177473,0.009619672,-0.0029546574,0.010597336,0.12600026,0.019022053,0.005496491,0.00081182644,0.0695906,-0.06756735,-0.07413452,-0.052912273,0.02367898,-0.046776786,0.11809517,0.024628652,0.02659083,-0.02208417,-0.05047671,-0.04563255,0.093453996,0.01798271,-0.026278956,0.010139174,0.042481273,0.0464008,0.005457277,-0.021930916,-0.08525741,-0.04673239,0.105108954,-0.063243866,-1.7582963e-08,0.034445673,0.059296533,-0.11060752,-0.01644977,0.060409334,-0.046616193,0.01824723,0.036262497,-0.0038292964,0.114645354,0.0025954058,-0.027787974,-0.016859194,0.028190227,-0.021724163,-0.053355176,-0.102527,0.030741887,0.009623225,-0.068792395,-0.06426104,-0.05646575,0.019784812,0.026287073,-0.00020240358,-0.023112638,0.037293028,0.06783707,0.0019861679,0.065446936,0.008374925,-0.016679864,-0.09780711,-0.039188795,-0.051240906,0.0013964814,0.08956897,-0.012867988,0.015483312,-0.07144251,0.038365677,0.056734383,-0.003532957,-0.028638765,0.055941135,0.012661039,-0.032504935,-0.02884712,-0.028514275,-0.0031392921,-0.017747724,0.004780051,-0.035733256,0.0519248,0.06989,-0.040113915,-0.028440941,0.058688685,0.01228195,-0.020694278,0.056250997,-0.049660854,0.001880795,0.054344505]
12	0c01fb267c	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	[0.06912091,-0.03670621,0.026360678,0.014189586,-0.08306416,-0.0072617074,-0.06885626,-0.057266176,0.03085469,0.03204133,0.04810895,-0.030660871,-0.03585489,0.021952411,-0.048635263,0.003501793,-0.010166772,-0.040934626,0.0018526209,0.06698516,-0.014724563,-0.005981209,0.09516185,0.013758451,-0.042560443,-0.01671427,-0.04419661,-0.00464841,-0.032915253,-0.0034783287,0.07033493,-0.0135340225,-0.051235225,0.011773119,-0.041984998,0.083445854,0.025674708,0.055235676,0.057865873,0.017248046,0.012553226,-0.10978279,0.059878606,-0.018562596,0.0524062,0.004049846,0.015023353,0.0019099709,0.059809696,-0.013403818,-0.016285013,-0.108416565,0.01540601,-0.042547464,0.08821013,0.09388584,0.029204236,0.042351495,0.0675723,0.028504925,-0.008115345,0.040773742,-0.0054914057,0.055175018,0.0062757693,0.041888747,0.051395703,-0.0024526524,-0.002258261,0.09583874,0.05584711,-0.014779745,-0.064694226,-0.057578575,-0.0027442684,-0.05435808,-0.08597997,-0.029565863,0.02171788,0.024065865,-0.11224552,-0.11396319,-0.040036604,0.050127055,-0.048226245,0.023415307,0.069304764,0.0025055574,-0.006394034,-0.04861169,-0.044808473,-0.005974882,0.031655397,0.09008283,-0.039481692,-0.04190864,-0.028853219,-0.10091777,-0.14742222,0.11865645,0.040194426,0.0137166,-0.0499052,0.018576063,0.0034814836,-0.07354119,-0.038551494,0.018938858,-0.057020918,0.018146772,0.025063084,0.0124791125,-0.027167102,0.04471152,-0.06092757,-0.059677027,-0.07155575,0.0069305124,-0.037195817,0.014516558,0.014604515,0.0070632296,-0.04283231,-0.0025351953,-0.047696378,-0.0786826,-0.036385268,-6.006866e-33,0.03824475,-0.022255557,0.004949894,0.016365934,-0.04863228,-0.055941254,0.098539755,0.004554623,0.011852863,-9.0213325e-06,0.05616038,0.083733745,0.04619301,-0.0021654197,-0.014583695,-0.021004362,0.036900688,0.027800096,-0.046061136,-0.024998512,0.05375825,0.0141438255,-0.037406553,-0.0745341,0.039786648,-0.04730896,-0.07913044,0.03466281,0.06237758,0.025698628,-0.10243157,0.0015935153,0.031086981,0.0021412768,-0.004791651,0.016259547,-0.07996345,-0.07879521,-0.044493563,-0.08299304,0.006376824,0.063246824,-0.105380535,0.011416592,0.117791,0.110207446,0.055882134,-0.110077,-0.010589259,-0.040231183,0.053642087,-0.011732823,0.048585765,0.096723,0.004089309,-0.050894696,0.025998622,0.07304174,-0.06755076,0.032219846,-0.008461988,-0.04867624,-0.01600512,0.024819318,-0.13820219,0.082670346,-0.053081,0.10014373,-0.01814108,0.014963795,0.00299734,0.06132351,-0.033934854,-0.034630544,-0.050417736,-0.027011938,0.024812443,-0.01938587,0.019414173,-0.054080106,-0.026643628,-0.027324423,-0.019882368,-0.04650202,0.14355445,0.01867615,0.029704344,0.052738927,0.0038419694,0.06039484,-0.011362993,0.040930804,0.028668728,-0.041541032,-0.02850408,5.0145744e-33,-0.03202204,0.08455825,-0.014443769,0.08528587,-0.009645104,-0.02232245,-0.060580406,0.004528277,0.020744748,-0.021483205,0.025868867,-0.016689215,0.021374565,0.04803294,0.089194,-0.008560358,0.040419526,-0.020021288,-0.051047515,-0.0098755425,-0.037166294,0.030020319,0.020303166,0.08325527,-0.064064905,0.008742055,-0.031000776,-0.008366886,-0.0035266443,-0.045349024,0.02113776,-0.0242255,-0.05027544,-0.025710164,-0.046476923,0.024480565,-0.019632645,0.094227776,0.016276704,0.024013111,-0.02717497,0.023862887,-0.0024066519,0.09202984,-0.035277445,-0.0020729753,0.078334704,-0.037306245,-0.023908634,-0.014113491,-0.07556584,0.025599672,0.0779255,-0.03687498,0.035466693,0.023774428,0.053685922,0.0006206989,-0.026364695,-0.07230062,0.0031278864,-0.02594582,-0.0036220583,0.047396954,0.07556606,0.014028937,-0.04110112,0.049736135,0.047375116,0.054388635,-0.0054905573,0.048074942,0.034971416,0.037144963,-0.046455547,-0.0040062866,-0.11205492,-0.047727298,0.002900861,-0.045644652,0.0059089186,0.06786615,0.0030250244,-0.003840745,0.01893528,0.06988483,0.04180087,-0.029453317,-0.021216752,0.040393684,-0.008912734,-0.027737252,0.09875127,0.032434687,-0.043415733,-1.3635288e-08,-0.0286333,0.06376294,0.09244874,0.013325702,-0.0049330057,0.058242023,0.004503026,-0.089664966,0.0006191857,-0.03787617,-0.0043185125,0.045060433,0.0494915,0.12738745,0.012172773,-0.009838364,-0.019828742,-0.044449467,-0.100393444,0.022441842,-0.103463374,-0.03892231,0.04103595,0.06214989,0.036838062,0.03470997,0.06339016,0.12405973,0.042107597,0.03559813,0.02535687,-0.090209745,-0.03374137,0.009571048,-0.1345766,0.09415512,0.036837235,-0.011993482,-0.05381131,0.07357235,-0.01807112,0.019157004,0.039215,0.015793853,-0.12984113,0.027880445,-0.020496268,-0.048003834,0.024956778,-0.035804145,-0.0022942764,0.022603627,-0.028347759,0.12275506,0.08828811,0.038166136,-0.0652072,0.027844446,0.042710535,0.027032064,0.017289337,-0.042100087,0.022961799,0.05428795]
8	454f2a163e	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	[0.018577324,-0.05331387,-0.07025891,-0.0005601162,0.051666044,-0.050143354,-0.03992902,-0.002650229,-0.012773315,0.08959952,0.028743504,0.059757754,-0.054336634,0.06467326,0.025139432,0.06078466,-0.026676973,-0.018925464,0.15323952,0.018773062,-0.108718604,-0.028568914,0.060952164,0.015850734,-0.032311495,0.0032374247,0.036123503,0.06701177,0.05057986,-0.050538488,-0.052881673,0.05246531,0.050704926,0.036024045,-0.04249176,0.111771636,-0.08548454,-0.037468407,-0.09513552,-0.08248113,0.083694875,0.004288697,-0.039412163,-0.03579094,0.04427232,0.048050843,-0.043765817,-0.019866606,-0.021269837,0.018304283,-0.03951556,-0.010085548,-0.063940816,-0.012020409,0.013510306,-0.0148727,0.06607124,-0.0059399405,-0.021061808,-0.041886963,-0.059896674,-0.009668183,-0.060129493,0.020450296,0.09512569,0.09099722,0.055635296,0.07352829,-0.0075640804,-0.004555325,-0.010812375,-0.032199044,0.0023762805,0.036328897,-0.09240109,0.04492316,-0.020826671,-0.044280317,0.059798922,0.049392994,-0.031132646,0.032504193,-0.016282486,-0.004456387,0.09120287,0.09146135,-0.060791094,0.0009647754,-0.026795868,-0.043416306,-0.023323257,0.019847011,0.018664192,0.048422016,-0.042064037,0.017025126,0.005010254,0.03158958,-0.042864617,0.018162303,0.01826577,0.037575625,-0.08465083,-0.033974927,0.011388399,0.03516268,0.044953965,-0.022050103,0.06441246,0.105417155,-0.036113445,0.044021364,0.0046921074,-0.017421734,-0.028747333,-0.08359179,-0.0017827488,0.024387391,0.04050821,0.06623229,-0.09692662,0.04507704,-0.0057417005,0.027217783,-0.062012706,-0.01588713,0.014062042,-1.2848635e-33,0.05016715,-0.004498071,0.051773276,0.01807848,0.062931515,0.085746855,0.062574826,0.031642076,-0.009484859,-0.08767713,0.014120748,-0.03079092,0.04937863,0.026331706,0.056461327,-0.062147975,0.008270583,0.020113,0.10348012,-0.02750951,0.0029906512,-0.0209395,-0.0058615254,0.05197337,0.07479581,0.031887043,0.045841534,0.050920136,0.053004358,0.00026827824,-0.014721354,0.059025448,-0.056813784,-0.0024347587,0.0050987997,-0.019281281,-0.13037232,-0.028325615,-0.084826134,-0.061580617,-0.10430696,-0.008546206,0.0060967593,-0.040496137,-0.07243388,-0.07846527,-0.026664594,0.033857144,-0.03310985,-0.010836959,0.01241276,0.08813066,-0.06696992,0.01696861,0.036035065,-0.03804024,0.035442006,-0.017679803,-0.07427842,-0.013671731,0.035595503,-0.013121057,-0.011861739,-0.012313467,0.010448439,0.06967281,-0.04952163,-0.04467515,0.057733316,-0.014550713,0.07768854,-0.010846747,0.04045256,0.08834745,-0.02739997,-0.069297895,-0.0039762272,0.07281204,0.027420033,0.005931407,-0.024677629,-0.004861826,-0.061918106,-0.009075877,0.026190534,-0.05153594,0.10178396,-0.011795514,-0.0426855,-0.019682953,0.062146522,-0.043447286,0.04788305,0.023642933,-0.11094304,8.525219e-34,-0.04836889,0.04018753,-0.05142572,0.085800774,-0.059121214,-0.071912535,-0.011301186,-0.052690696,0.04809124,0.062091555,0.07048164,-0.00939774,0.04131443,0.00536998,0.046335164,0.023440445,-0.018298242,-0.027429318,-0.038578797,-0.042503566,0.01437554,0.08051342,-0.0719831,0.073688105,0.01760626,0.028248029,-0.09875398,0.010882729,-0.059103217,-0.0069088666,-0.046926234,0.057590522,-0.15310702,-0.07846453,-0.030681433,0.024092901,-0.03321934,0.057189092,-0.011801172,-0.021674179,0.0048722755,0.04863696,-0.105127186,0.03895358,-0.0531337,0.010186197,0.021706298,0.0077705802,0.018635392,-0.021176001,-0.025335932,0.03949714,-0.024431104,-0.09974913,-0.0160569,-0.015352154,-0.02210076,0.024311455,-0.003003301,-0.046006214,0.07290354,-0.117655255,-0.06680681,0.061914064,-0.021093542,0.063579075,-0.0005367926,0.09927492,0.020983761,0.014429966,0.039548844,0.084941305,0.051911157,0.0263272,-0.08442422,0.02142595,-0.012943003,0.009088047,-0.028549418,-0.05187274,0.06320304,-0.02296101,-0.033529278,0.087664485,-0.011842241,-0.05603115,0.096062414,-0.08636821,-0.064189024,0.012771481,-0.010203646,6.909247e-05,0.019017652,0.050019886,0.024755748,-1.6427833e-08,-0.002742267,0.0018974579,0.084589444,0.0038904098,0.07108722,-0.033220526,0.034280576,0.0212948,0.017898954,0.05459723,0.03803384,-0.0087210415,-0.09402158,0.030082634,0.13721499,0.0427377,0.0201407,0.053895015,-0.09823685,-0.07395845,-0.09921257,0.063547365,-0.097351894,0.07326098,0.0161856,0.031364053,0.09992231,0.0076181297,0.022860808,0.02751143,-0.073283456,-0.011332941,-4.4908833e-05,-0.002812562,-0.052633043,0.08286235,0.030065496,0.008633345,-0.02018127,0.00021991499,-0.09662108,-0.046373803,-0.0043832893,0.058989283,-0.056171183,0.014396222,-0.07393771,-0.032326255,-0.037509758,-0.03995398,0.04800483,0.039993368,-0.0005473395,0.040368255,0.05064395,-0.011665409,0.018591613,-0.04013792,0.03984387,-0.013668588,0.060742587,-0.04603343,0.051666062,-0.013321901]
11	0c01fb267c	Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9	[-0.015310187,0.07536579,0.024889363,0.02979269,-0.027412254,-0.008454691,0.02745978,-0.021673108,0.020928515,0.017186409,0.04258618,-0.021618955,0.015687475,-0.03478951,0.03538279,0.036296077,-0.091051295,0.044731405,-0.042853415,-0.0036696538,0.051971003,0.004282494,0.07004762,0.012324654,0.018760717,0.08542217,-0.010027212,0.08679685,-0.003931001,-0.060485158,0.06034153,-0.06850011,0.019732293,0.035474643,0.0130460905,-0.06517042,-0.0074674226,0.037771314,0.058820806,-0.103757,-0.060454838,-0.094163135,0.006743952,-0.026022132,-0.007243474,-0.039853193,-0.07462846,0.01613761,0.07262292,-0.023165481,-0.023896955,-0.0025066747,-0.031651556,0.0035671082,-0.011806259,0.00988871,-0.0039036619,0.046311807,0.0011908567,-0.08090304,0.10028608,0.023538593,-0.067731775,0.16700034,0.021583058,-0.0054545235,-0.05210089,0.124591835,-0.11623252,-0.016468959,0.00431143,0.0156079745,-0.060576756,-0.01878049,0.04078574,-0.06610518,0.018861419,0.08636839,0.012385201,0.06458025,-0.043317012,0.081331335,0.016196076,0.0673439,-0.017740628,-0.06886714,0.018392945,-0.03499912,-0.057829957,-0.05535287,0.085777074,0.034366775,-0.010679524,0.04873764,0.0019230181,-0.0017988111,-0.01517217,-0.023977976,-0.058559936,0.12127733,-0.02035916,-0.019176833,-0.02426105,-0.00076471095,-0.017391022,-0.049486123,-0.007009098,-0.06367598,0.04787234,-0.005709733,0.04756393,-0.017827686,-0.11826665,0.035831925,-0.0029560432,0.013755956,0.008386266,0.026821434,0.1632267,-0.05099585,0.0009794547,-0.0009117256,-0.13127522,0.024173062,-0.06355475,-0.046055336,0.041281153,-2.8199316e-33,-0.024882296,-0.07702564,-0.04283336,0.06855007,0.093703605,-0.017090065,-0.097422004,0.02467324,-0.039578766,0.017908208,0.044085342,-0.08721886,0.04434383,-0.033518497,0.09610679,0.023480292,-0.031452652,0.07719197,0.0139948875,-0.03306803,-0.053382363,0.063079044,0.057265706,0.010867845,0.061619584,-0.026320715,0.034604028,-0.074946225,-0.06507,0.020865047,0.017735435,0.0030104546,0.020417321,-0.06119201,0.0037495655,0.10817907,-0.058736924,0.030023329,0.01662687,0.0013390392,-0.029960275,0.022369595,0.090700254,-0.025074402,0.034951605,-0.04489054,0.0663203,-0.01378441,0.04388708,0.05291232,-0.004618933,0.030972304,0.047320694,-0.03688524,-0.018174788,0.017630251,0.042694375,-0.00904047,-0.06262271,-0.053960953,-0.031384613,0.07913991,0.0729998,-0.027593499,-0.030101582,-0.10020896,-0.010722422,0.031191323,0.1125195,-0.013728733,-0.14844917,-0.020435892,-0.01752478,0.018823316,-0.10247687,-0.08069624,0.03884461,-0.07692294,0.017354988,-0.066304356,-0.0076467805,-0.017303187,-0.036418196,0.01703852,0.008042328,-0.028500482,0.03165072,0.049881514,0.04669881,0.03078504,-0.010969036,0.035178483,0.071367726,-0.012072534,0.0177708,3.2389105e-34,0.007948239,-0.010153924,0.008085357,0.03340421,0.029656904,-0.016029496,0.043663274,0.0017976033,0.024615489,0.115048125,0.060984902,0.027241929,0.022378862,-0.018567542,0.03244744,0.0048993668,0.06313369,0.0030720267,-0.018593084,0.0028777258,0.0017502211,-0.03368774,-0.006491058,-0.03517348,0.012602647,0.030993374,0.023654936,0.04661572,-0.11299064,0.024313193,0.014266068,-0.020940721,-0.06115178,-0.010333823,0.00723914,-0.092326015,0.0068969824,0.0038346918,-0.0035282192,0.020889938,-0.0042079254,0.040843535,-0.0316853,0.14206663,-0.005432405,-0.03388403,0.011504729,-0.033084948,-0.010794639,-0.048940886,-0.05296127,0.0050789807,-0.049982693,-0.008198195,-0.033049356,-0.019289572,-0.082994625,0.0005388708,-0.0020410202,-0.026584007,-0.022447739,0.043862168,0.025758315,-0.021836193,0.10191141,-0.028947176,-0.067006424,-0.010639344,-0.13312963,0.0037747647,0.031828802,-0.009464404,-0.11090159,-0.066069886,-0.037531845,0.050838333,0.055242997,-0.06459737,-0.02767421,0.025775282,-0.013160989,-0.009638382,-0.034642424,-0.037553757,-0.093178295,0.0040508877,0.067441314,-0.0010325825,-0.08641783,-0.039968845,-0.05127039,0.031403072,0.061864737,0.035076484,-0.08799596,-1.589981e-08,0.021524195,-0.11676672,0.022900684,0.053201452,-0.07901277,0.0075123277,-0.010175222,-0.095519476,0.013626423,-0.054524228,-0.0062704557,0.097838156,-0.031344652,-0.019724214,-0.007936452,-0.014535309,-0.08120904,-0.0055629914,-0.07047079,-0.008651963,-0.014209527,0.00836164,0.00537596,-0.015289432,0.013758812,0.08922445,0.038711928,0.056884788,0.05108884,0.015736539,0.11275584,0.046876177,0.11669295,-0.054956347,0.009889382,-0.083053686,0.04629675,0.013889983,0.046817914,-0.070848286,0.0019368916,-0.019294713,0.010223286,0.024010181,-0.0058580195,-0.034293026,0.13390599,0.070570186,-0.03727671,-0.058858663,-0.000186515,-0.07084492,0.035020184,-0.017868347,-0.012717742,0.009632071,0.0053341496,0.026205225,-0.04898942,0.013978898,0.011812408,0.075348526,-0.01805151,-0.0008782502]
\.


--
-- Data for Name: words; Type: TABLE DATA; Schema: hardwon; Owner: -
--

COPY hardwon.words (seq, size, terms) FROM stdin;
1	16	'84815e7ac28' '84815e7ac2byte' '84815e7ac2column' '84815e7ac2csv' '84815e7ac2file' '84815e7ac2first' '84815e7ac2keep' '84815e7ac2mark' '84815e7ac2name' '84815e7ac2open' '84815e7ac2order' '84815e7ac2read' '84815e7ac2save' '84815e7ac2sig' '84815e7ac2spreadsheet' '84815e7ac2utf'
2	15	'0c01fb267c37.5' '0c01fb267c374.5' '0c01fb267c412' '0c01fb267camount' '0c01fb267cconstant' '0c01fb267chigh' '0c01fb267cmarch' '0c01fb267cmeter' '0c01fb267coverst' '0c01fb267cread' '0c01fb267cshow' '0c01fb267csourc' '0c01fb267cvelmora' '0c01fb267cwh' '0c01fb267cwrong'
3	11	'0c01fb267c37.5' '0c01fb267c374.5' '0c01fb267c412' '0c01fb267chigh' '0c01fb267cmarch' '0c01fb267cmeter' '0c01fb267cread' '0c01fb267cshow' '0c01fb267cvelmora' '0c01fb267cwh' '0c01fb267cwrong'
4	14	'0c01fb267c37.5' '0c01fb267c374.5' '0c01fb267c412' '0c01fb267camount' '0c01fb267cconstant' '0c01fb267chigh' '0c01fb267cmarch' '0c01fb267cmeter' '0c01fb267coverst' '0c01fb267cread' '0c01fb267cshow' '0c01fb267csourc' '0c01fb267cvelmora' '0c01fb267cwh'
6	19	'0c01fb267c04' '0c01fb267cbroken' '0c01fb267cbuild' '0c01fb267ccach' '0c01fb267cci' '0c01fb267cclear' '0c01fb267cdie' '0c01fb267cgreen' '0c01fb267ckeep' '0c01fb267cldflag' '0c01fb267cldflags' '0c01fb267clink' '0c01fb267clinker' '0c01fb267cmemori' '0c01fb267cnight' '0c01fb267cnokeepmemory' '0c01fb267crun' '0c01fb267cset' '0c01fb267cwl'
7	3	'0c01fb267call' '0c01fb267cdateien' '0c01fb267cspace'
8	2	'454f2a163enpm' '454f2a163epnpm'
9	3	'0c01fb267cautomobil' '0c01fb267cevening' '0c01fb267crefuel'
10	4	'0c01fb267cadd' '0c01fb267ccommit' '0c01fb267cemoji' '0c01fb267cmessag'
11	3	'0c01fb267cindent' '0c01fb267cspace' '0c01fb267ctwo'
12	2	'0c01fb267cforc' '0c01fb267cpush'
\.


--
-- Name: changes_seq_seq; Type: SEQUENCE SET; Schema: hardwon; Owner: -
--

SELECT pg_catalog.setval('hardwon.changes_seq_seq', 14, true);


--
-- Name: draws_seq_seq; Type: SEQUENCE SET; Schema: hardwon; Owner: -
--

SELECT pg_catalog.setval('hardwon.draws_seq_seq', 1, true);


--
-- Name: experiences_seq_seq; Type: SEQUENCE SET; Schema: hardwon; Owner: -
--

SELECT pg_catalog.setval('hardwon.experiences_seq_seq', 12, true);


--
-- Name: ledger_seq_seq; Type: SEQUENCE SET; Schema: hardwon; Owner: -
--

SELECT pg_catalog.setval('hardwon.ledger_seq_seq', 27, true);


--
-- Name: observations_seq_seq; Type: SEQUENCE SET; Schema: hardwon; Owner: -
--

SELECT pg_catalog.setval('hardwon.observations_seq_seq', 1, false);


--
-- Name: reflections_seq_seq; Type: SEQUENCE SET; Schema: hardwon; Owner: -
--

SELECT pg_catalog.setval('hardwon.reflections_seq_seq', 1, true);


--
-- Name: runs_seq_seq; Type: SEQUENCE SET; Schema: hardwon; Owner: -
--

SELECT pg_catalog.setval('hardwon.runs_seq_seq', 1, true);


--
-- Name: steps_seq_seq; Type: SEQUENCE SET; Schema: hardwon; Owner: -
--

SELECT pg_catalog.setval('hardwon.steps_seq_seq', 1, true);


--
-- Name: aliases aliases_pkey; Type: CONSTRAINT; Schema: hardwon; Owner: -
--

ALTER TABLE ONLY hardwon.aliases
    ADD CONSTRAINT aliases_pkey PRIMARY KEY (namespace, alias, id);


--
-- Name: changes changes_mark_key; Type: CONSTRAINT; Schema: hardwon; Owner: -
--

ALTER TABLE ONLY hardwon.changes
    ADD CONSTRAINT changes_mark_key UNIQUE (mark);


--
-- Name: changes changes_pkey; Type: CONSTRAINT; Schema: hardwon; Owner: -
--

ALTER TABLE ONLY hardwon.changes
    ADD CONSTRAINT changes_pkey PRIMARY KEY (seq);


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
-- Name: aliases_by_lesson; Type: INDEX; Schema: hardwon; Owner: -
--

CREATE INDEX aliases_by_lesson ON hardwon.aliases USING btree (namespace, id);


--
-- Name: changes_by_namespace; Type: INDEX; Schema: hardwon; Owner: -
--

CREATE INDEX changes_by_namespace ON hardwon.changes USING btree (namespace, seq);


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
-- Name: guards; Type: INDEX; Schema: hardwon; Owner: -
--

CREATE INDEX guards ON hardwon.experiences USING btree (namespace, is_guard) WHERE (is_guard = 1);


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
-- Name: reflections_by_step; Type: INDEX; Schema: hardwon; Owner: -
--

CREATE INDEX reflections_by_step ON hardwon.reflections USING btree (namespace, run, step);


--
-- Name: rules; Type: INDEX; Schema: hardwon; Owner: -
--

CREATE INDEX rules ON hardwon.experiences USING btree (namespace, standing, seq) WHERE (is_rule = 1);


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
-- Name: aliases aliases_namespace_id_fkey; Type: FK CONSTRAINT; Schema: hardwon; Owner: -
--

ALTER TABLE ONLY hardwon.aliases
    ADD CONSTRAINT aliases_namespace_id_fkey FOREIGN KEY (namespace, id) REFERENCES hardwon.experiences(namespace, id) ON DELETE CASCADE;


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

