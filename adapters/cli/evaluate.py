"""`yoriai evaluate`: scores a model against labelled corpus files."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from yoriai.adapters.cli import training_options as options
from yoriai.adapters.cli.terminal import console, progress_bars
from yoriai.classifier.corpus.records import Post
from yoriai.classifier.errors import YoriaiError
from yoriai.classifier.models import DEFAULT_MODEL, MODEL_HELP, MODEL_NAMES
from yoriai.classifier.paper.recipe import ForestRecipe

if TYPE_CHECKING:
    from yoriai.classifier.corpus.evaluation import Report, Tally
    from yoriai.classifier.corpus.pages import PageScore
    from yoriai.classifier.items.links.scoring import LinkReport


def evaluate(
    paths: options.CorpusPaths,
    model: Annotated[str, typer.Option(metavar="M", help=MODEL_HELP)] = DEFAULT_MODEL,
    leave_one_theme_out: Annotated[
        bool, typer.Option("--leave-one-theme-out", help="Score each theme with M trained on the other themes.")
    ] = False,
    training_permitted: options.TrainingPermitted = False,
    depth: options.Depth = None,
    sizes: options.Sizes = None,
    tau: options.Tau = None,
    thresholds: options.Thresholds = None,
) -> None:
    """Print precision, recall and F1 by label, and score links and first pages where the corpus marks them."""
    from yoriai.classifier.corpus.jsonl import read_corpus

    posts = read_corpus(paths)
    if not any(post.items or any(sentence.labels for sentence in post.sentences) for post in posts):
        raise YoriaiError("No sentence has a label, so there is nothing to score against.")
    if leave_one_theme_out:
        recipe = options.chosen_recipe(model, depth, sizes, tau, thresholds)
        lines = _cross_validate(options.posts_to_learn_from(posts, training_permitted), recipe)
    elif sizes or any(option is not None for option in (depth, tau, thresholds)):
        raise YoriaiError(
            "The method's options change training: use them with --leave-one-theme-out or `yoriai train`."
        )
    else:
        lines = _score(posts, model)
    print(*lines, sep="\n")


def _score(posts: Sequence[Post], name: str) -> list[str]:
    from yoriai.adapters.scoring import score_model
    from yoriai.classifier.models import load_model

    if name in MODEL_NAMES:
        _note_bundled_themes(posts)
    with progress_bars() as progress:
        labels, _, links, pages = score_model(load_model(name, progress), posts, progress)
    return [*_label_lines(labels), *(_link_lines(links) if links else ()), *(_page_lines(pages) if pages.pages else ())]


def _cross_validate(posts: Sequence[Post], recipe: ForestRecipe | None) -> list[str]:
    examples = options.labelled_examples(posts)
    if len({example.theme for example in examples}) < 2:
        raise YoriaiError("--leave-one-theme-out needs at least two themes, and the corpus has one.")
    with progress_bars() as progress:
        if recipe:
            from yoriai.classifier.paper.training import leave_one_theme_out

            report = leave_one_theme_out(recipe, examples, progress)
        else:
            from yoriai.classifier.encoder import load_encoder
            from yoriai.classifier.learning.lessons import leave_one_theme_out as leave_out_of_layer

            _note_bundled_themes(posts)
            report = leave_out_of_layer(load_encoder(progress), examples, progress)
    return list(_label_lines(report))


def _note_bundled_themes(posts: Sequence[Post]) -> None:
    from yoriai.classifier.corpus.held_out import CHECK_THEMES
    from yoriai.classifier.corpus.jsonl import WRITTEN, WRITTEN_ITEMS

    trained_on = {file.stem for folder in (WRITTEN, WRITTEN_ITEMS) for file in folder.rglob("*.jsonl")} - CHECK_THEMES
    if seen := trained_on & {post.theme for post in posts}:
        console.print(f"The model was trained on {len(seen)} of these themes, so the figures flatter it.")


def _label_lines(report: "Report") -> Iterator[str]:
    yield _heading("label")
    yield from (_row(label, tally) for label, tally in report.by_label.items())
    yield f"\nmacro F1 {report.macro_f1:.3f} over {', '.join(report.macro_labels) or 'no label'}"
    yield f"{report.sentences:,} sentences"


def _link_lines(report: "LinkReport") -> Iterator[str]:
    yield f"\n{_heading('link')}"
    yield from (_row(kind, tally) for kind, tally in report.by_kind.items())
    yield _row("all but other", report.responses)
    yield _row("sure supports", report.sure_supports)
    yield f"\n{report.posts:,} posts"


def _page_lines(score: "PageScore") -> Iterator[str]:
    from yoriai.classifier.corpus.pages import FIGURES

    yield f"\n{'first page':<18}{'share':>6}{'of':>8}"
    for figure, meaning in FIGURES.items():
        share = score.share(figure)
        yield f"{figure:<18}{'-' if share is None else f'{share:.3f}':>6}{score.wholes[figure]:>8}  {meaning}"
    yield f"\n{score.pages:,} pages"


def _heading(name: str) -> str:
    return f"{name:<14}{'precision':>10}{'recall':>8}{'F1':>8}{'support':>9}"


def _row(name: str, tally: "Tally") -> str:
    precision = f"{tally.precision:.3f}" if tally.predicted else "-"
    recall, f1 = (f"{figure:.3f}" if tally.support else "-" for figure in (tally.recall, tally.f1))
    return f"{name:<14}{precision:>10}{recall:>8}{f1:>8}{tally.support:>9}"
