"""The labels, as members read them."""

from yoriai.bot.wording import Phrase
from yoriai.classifier.labels import Label

LABEL_NAMES = {
    Label.AGREE: Phrase("同意", "agree"),
    Label.DISAGREE: Phrase("反対", "disagree"),
    Label.QUESTION: Phrase("質問", "question"),
    Label.SUGGESTION: Phrase("提案", "suggestion"),
    Label.OPINION: Phrase("意見", "opinion"),
    Label.INFORMATION: Phrase("情報", "information"),
    Label.EXPERIENCE: Phrase("経験", "experience"),
}
LABEL_MEANINGS = {
    Label.AGREE: Phrase("ほかの人の発言に賛成している", "backs what someone else said"),
    Label.DISAGREE: Phrase("ほかの人の発言に異を唱えている", "objects to what someone else said"),
    Label.QUESTION: Phrase("答えを求めている", "asks for an answer"),
    Label.SUGGESTION: Phrase("行動を提案・助言・要望している", "proposes, advises or requests an action"),
    Label.OPINION: Phrase("自分の考えや感想を述べている", "gives the writer's own view"),
    Label.INFORMATION: Phrase("事実を伝えている", "states a fact"),
    Label.EXPERIENCE: Phrase("自分の体験を話している", "tells what the writer did or went through"),
}
