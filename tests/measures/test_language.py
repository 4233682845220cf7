import pytest

from impactbook.measures.document import parse
from impactbook.measures.language import is_not_english


@pytest.mark.parametrize(
    "text",
    [
        "Diese Arbeit ist rein theoretisch und hat keine gesellschaftlichen Folgen.",
        "Nicht zutreffend.",
        "Ce travail pourrait avoir un impact sur la vie privée des utilisateurs.",
        "Este trabajo no tiene consecuencias sociales previsibles.",
        "Questo lavoro non presenta rischi per la società.",
        "O nosso método pode ser usado para vigilância em massa.",
        "Dit werk is theoretisch en heeft geen gevolgen in de praktijk.",
        "Tämä työ käsittelee koneoppimisen yhteiskunnallisia vaikutuksia yleisesti.",
        "Bu çalışma toplumsal açıdan herhangi bir risk taşımamaktadır.",
        "Nghiên cứu này không gây ra tác động tiêu cực nào cho xã hội.",
        "Kazi hii haina madhara yoyote kwa jamii wala kwa watumiaji wake.",
        "DIESE ARBEIT IST NICHT GEFÄHRLICH.",
        "Эта работа не несёт рисков.",
        "Η εργασία αυτή είναι θεωρητική.",
        "本研究使用 GPT 模型，不会带来负面的社会影响。",
        "この研究に社会的な影響はありません。",
        "هذا العمل نظري بحت.",
        "यह कार्य सैद्धांतिक है।",
    ],
)
def test_other_languages(text):
    assert is_not_english(parse(text))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "N/A",
        "None.",
        "Not applicable.",
        "42",
        "Purely theoretical; no foreseeable impact.",
        "Equivariant autoencoders, submodular minimax regularizers, convolutional hypernetworks.",
        "SGD, BERT, ResNet-50, CIFAR-10, LSTM, ViT, LoRA.",
        "Bounds: α, β, γ, ε ≤ δ.",
        "De novo protein design, de facto standard, en route.",
        "Thanks: Jürgen van der Berg, María de la Cruz, Le Thi.",
        "Cells die. Neurons die.",
        "Non convex, non smooth optimisation.",
        "Our model translates 你好 and спасибо into English.",
        "THIS WORK IS THEORETICAL.",
        "Broader Impact Statement",
    ],
)
def test_short_or_technical_english(text):
    assert not is_not_english(parse(text))
