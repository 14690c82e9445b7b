"""GameSight's recipe for the reasoner: answer-guided reasoning, LoRA fine-tuning, then GRPO."""
