import json

from tests.exports.samples import read, write
from tests.exports.test_discord import ANN, export, posted
from tests.exports.test_discourse import post, topic
from yoriai.adapters.cli.tag_formats import corpus_lines
from yoriai.bot.domain.tagged import TaggedMessage


def as_corpus(messages):
    return "".join(corpus_lines({"t": [TaggedMessage(message, ()) for message in messages]}))


def test_written_threads_name_their_root_and_reactions_read_back(tmp_path):
    reactions = [{"emoji": {"name": "🎉"}, "count": 1, "users": [ANN]}, {"emoji": {"name": "👍"}, "count": 3}]
    thread = {"id": "1", "type": "GuildPublicThread", "categoryId": "100"}
    messages = read(export(tmp_path / "a.json", posted(1, "a", reactions=reactions), posted(2, "b"), **thread))
    root, reply = map(json.loads, as_corpus(messages).splitlines())
    assert (root.get("thread"), root["reactions"], reply["thread"]) == (None, {"🎉": ["7"], "👍": 3}, "1")
    again = read(write(tmp_path / "a.jsonl", as_corpus(messages)))
    assert as_corpus(again) == as_corpus(messages)


def test_a_topics_root_is_its_first_post(tmp_path):
    lines = as_corpus(read(topic(tmp_path, post(1), post(2)))).splitlines()
    assert [json.loads(line).get("thread") for line in lines] == [None, "501"]
