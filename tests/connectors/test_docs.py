import asyncio

import pytest

from connectors import docs as connector
from connectors.docs import Docs
from connectors.errors import Unavailable
from connectors.passages import Passage, passages
from tests import files

REFUNDS = (
    "# Refunds\n\nWe refund within 30 days.\n\n## Gift cards\n\n```\n# not a heading\n```\nNever refunded.\n"
)


@pytest.fixture
async def docs(tmp_path):
    (tmp_path / "billing").mkdir()
    (tmp_path / "billing/refunds.md").write_text(REFUNDS)
    (tmp_path / "shipping.txt").write_text(
        "Parcels ship within 2 days from the café.\n\n配送は二日以内です。"
    )
    (tmp_path / "login.html").write_text("<script>tracker()</script><p>Reset your <b>password</b>.</p>")
    docs = Docs(tmp_path)
    yield docs
    await docs.close()


async def sources(docs, query):
    return [passage.source for passage in await docs.search(query)]


async def test_the_best_passage_comes_first_with_its_file_and_headings(docs):
    best = (await docs.search("Can a gift card be refunded?"))[0]
    text = "```\n# not a heading\n```\nNever refunded."
    assert best == Passage("billing/refunds.md", "Refunds > Gift cards", text)


@pytest.mark.parametrize(
    "query", ["SHIPPED parcel", "cafe", "cafe\u0301", "配送", 'parcels" OR source:* NEAR( -ship \0']
)
async def test_a_query_is_words_in_any_form_and_never_syntax(docs, query):
    assert await sources(docs, query) == ["shipping.txt"]


@pytest.mark.parametrize("query", ["", "?!", "zebra", "tracker"])
async def test_nothing_is_found_for_words_that_no_reader_would_see(docs, query):
    assert await sources(docs, query) == []


async def test_html_is_quoted_as_text(docs):
    assert [passage.text for passage in await docs.search("password")] == ["Reset your password."]


async def test_a_large_folders_index_follows_new_changed_and_removed_pages(docs, tmp_path, monkeypatch):
    monkeypatch.setattr(connector, "RESCAN", 0.01)
    monkeypatch.setattr(connector, "SMALL_FOLDER", 0)
    await docs.refresh()
    (tmp_path / "login.html").unlink()
    (tmp_path / "shipping.txt").write_text("Couriers collect daily.")
    (tmp_path / "new.md").write_text("Couriers are insured.")
    async with asyncio.timeout(20):
        while len(await sources(docs, "couriers")) < 2:
            await asyncio.sleep(0.01)
    assert await sources(docs, "password parcels") == []


async def test_a_page_that_cannot_be_trusted_or_read_is_skipped_with_its_reason(
    docs, tmp_path, tmp_path_factory
):
    outside = tmp_path_factory.mktemp("outside") / "notes.md"
    outside.write_text("zebra")
    (tmp_path / "link.md").symlink_to(outside)
    (tmp_path / "torn.pdf").write_text("zebra")
    (tmp_path / "scan.pdf").write_bytes(files.pdf(""))
    (tmp_path / "old.doc").write_text("zebra")
    (tmp_path / "more").symlink_to(outside.parent)
    (tmp_path / "~$open.docx").write_text("zebra")
    (tmp_path / ".draft.md").write_text("zebra")
    assert await sources(docs, "zebra parcels") == ["shipping.txt"]
    assert docs.skipped == {
        "link.md": "it links to a file outside the folder",
        "scan.pdf": "it is a scan with no text",
        "torn.pdf": "it is damaged, or is no PDF",
    }
    assert (docs.other_files, docs.page_count) == (["more", "old.doc"], 3)


async def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(Unavailable, match="nowhere is missing"):
        await Docs(tmp_path / "nowhere").search("refund")


@pytest.mark.parametrize("page", ["word " * 2000, "字" * 5000, "A short paragraph.\n\n" * 400])
def test_a_long_page_is_cut_into_short_passages_and_loses_nothing(page):
    texts = [passage.text for passage in passages("long.txt", page)]
    assert max(map(len, texts)) <= 1201
    assert "".join("".join(texts).split()) == "".join(page.split())


async def test_a_word_on_most_pages_still_ranks_and_finds(docs, tmp_path):
    (tmp_path / "acme.md").write_text("".join(f"# Part {number}\n\nAcme.\n\n" for number in range(600)))
    (tmp_path / "a.txt").write_text("Other kettles.")
    (tmp_path / "b.txt").write_text("Acme kettles.")
    assert await sources(docs, "acme kettles") == ["b.txt", "a.txt", *["acme.md"] * 3]


async def test_a_small_word_counts_only_when_it_is_all_that_is_asked(docs, tmp_path):
    (tmp_path / "desk.md").write_text("Ask IT for a laptop.")
    assert (await sources(docs, "IT"), await sources(docs, "Is it a zebra?")) == (["desk.md"], [])


async def test_a_change_to_a_small_folder_shows_in_the_very_next_search(docs, tmp_path):
    assert await sources(docs, "parcels") == ["shipping.txt"]
    (tmp_path / "shipping.txt").write_text("Couriers collect daily.")
    assert await sources(docs, "parcels") == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
async def test_a_page_is_read_as_windows_saves_it(docs, tmp_path, encoding):
    (tmp_path / "a.md").write_text("# Größen\n\nZebra für 5 €.\n", encoding=encoding, newline="\r\n")
    assert await docs.search("zebra") == [Passage("a.md", "Größen", "Zebra für 5 €.")]


async def test_pages_of_every_format_keep_their_links(docs, tmp_path):
    url = "https://acme.test/form"
    (tmp_path / "a.pdf").write_bytes(files.pdf(f'Use the <a href="{url}">zebra form</a> today.'))
    (tmp_path / "b.docx").write_bytes(files.word("Use the ", heading="Forms", link=("zebra form", url)))
    (tmp_path / "c.html").write_text(f'<h1>Forms</h1><p>Use the <a href="{url}">zebra form</a></p>')
    (tmp_path / "d.md").write_text(f"# Forms\n\nUse the [zebra form][1]\n\n# More\n\n[1]: {url}\n")
    assert set(await docs.search("zebra")) == {
        Passage("a.pdf", "", f"Use the zebra form ({url}) today."),
        Passage("b.docx", "Forms", f"Use the [zebra form]({url})"),
        Passage("c.html", "Forms", f"Use the [zebra form]({url})"),
        Passage("d.md", "Forms", f"Use the [zebra form][1]\n[1]: {url}"),
    }


PAGES = {
    "de1.md": "Rücksendungen sind bei uns innerhalb von 30 Tagen möglich.",
    "de2.md": "Die Versandkosten betragen 4,90 €, und ab 45 € entfallen sie.",
    "de3.md": "Sie können das Abo jederzeit kündigen. Ein Gutschein ist drei Jahre gültig.",
    "de4.md": "Lieferzeiten: 2 Werktage",
    "fr.md": "Les remboursements sont effectués dans les huit jours sur votre carte.",
    "es.md": "Las devoluciones son gratuitas para todos los pedidos de la tienda.",
    "both.md": "# A\n\nThe warranty is in the box, and it is for the grinders that you own.\n\n"
    "# B\n\nDie Mühlen sind aus Stahl, und sie werden mit einer Bürste gereinigt.",
}


@pytest.mark.parametrize(
    ("query", "page"),
    [
        ("Rücksendung", "de1.md"),
        ("Ruecksendung", "de1.md"),
        ("Versand", "de2.md"),
        ("Wie hoch sind die Kosten?", "de2.md"),
        ("Kündigung", "de3.md"),
        ("Geschenkgutscheine", "de3.md"),
        ("Wann kommt die Lieferung?", "de4.md"),
        ("rembourser", "fr.md"),
        ("devolución", "es.md"),
        ("Mühle", "both.md"),
        ("warranties", "both.md"),
        ("Was the parcel shipped in an hour?", "shipping.txt"),
    ],
)
async def test_each_page_of_a_mixed_folder_is_searched_in_its_own_language(docs, tmp_path, query, page):
    for name, text in PAGES.items():
        (tmp_path / name).write_text(text)
    assert await sources(docs, query) == [page]


async def test_english_words_are_not_taken_apart(docs):
    assert await sources(docs, "pass word") == []
