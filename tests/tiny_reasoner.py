"""Run as a script: trains a tiny random SmolVLM, stopping once in each stage, and prints what happened."""

import json
import sys
from pathlib import Path

import transformers
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers

from touchline.errors import Cancelled, InputError
from touchline.training.reasoner import stages
from touchline.training.reasoner.generated import generated_cases
from touchline.training.reasoner.lessons import training_lessons
from touchline.training.reasoner.plan import train_reasoner
from touchline.training.reasoner.recipe import Recipe

TEMPLATE = (
    "{% for m in messages %}{{ m.role }}:{% for part in m.content %}"
    "{{ '<image>' if part.type == 'image' else part.text }}{% endfor %}<end_of_utterance>{% endfor %}"
    "{% if add_generation_prompt %}assistant:{% endif %}"
)


def save_tiny_model(folder):
    words = Tokenizer(models.BPE())
    words.pre_tokenizer, words.decoder = (
        pre_tokenizers.ByteLevel(add_prefix_space=False),
        decoders.ByteLevel(),
    )
    special = ["<pad>", "<end_of_utterance>", "<image>", "<fake_token_around_image>", "<global-img>"]
    trainer = trainers.BpeTrainer(
        vocab_size=600,
        special_tokens=special,
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    lessons = training_lessons(generated_cases(20, 0, seed=1), None)
    words.train_from_iterator((lesson.prompt.text + lesson.completion for lesson in lessons), trainer)
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_object=words, pad_token=special[0], eos_token=special[1]
    )
    size = {"longest_edge": 32}
    pictures = transformers.SmolVLMImageProcessorPil(size=size, max_image_size=size)
    transformers.Idefics3Processor(pictures, tokenizer, 4, TEMPLATE).save_pretrained(folder)
    small = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
    ids = {"pad_token_id": 0, "eos_token_id": 1, "bos_token_id": None}
    config = transformers.SmolVLMConfig(
        text_config={"model_type": "llama", "vocab_size": len(tokenizer), **small, **ids},
        vision_config={"image_size": 32, "patch_size": 8, **small},
        image_token_id=2,
        pad_token_id=0,
        scale_factor=2,
    )
    transformers.set_seed(0)
    transformers.SmolVLMForConditionalGeneration(config).save_pretrained(folder)


if __name__ == "__main__":
    root = Path(sys.argv[1])
    save_tiny_model(root / "base")
    stages.STEPS_A_CHECKPOINT = 2
    recipe = Recipe(
        root / "trained", None, str(root / "base"), None, 5, 1, steps=3, batch=1, learning_rate=0.01, group=2
    )
    begun, stopped = [], set()

    def progress(stage, done, total):
        if stage.endswith("the reasoner"):
            begun.append(f"{stage.split()[0]} {done}")
            if done == 2 and stage not in stopped:
                stopped.add(stage)
                raise Cancelled

    for _ in range(4):
        try:
            record = train_reasoner(recipe, progress)
        except Cancelled:
            continue
    try:
        train_reasoner(Recipe(root / "trained"))
    except InputError as error:
        record["refusal"] = str(error)
    replies = [[{"content": text}] for text in ("<answer> Ada </answer>", "<answer>Kai</answer>", "Ada")]
    print(json.dumps(record | {"begun": begun, "rewards": stages.binary_reward(replies, ["Ada"] * 3)}))
