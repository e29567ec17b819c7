version: "3.1"

# Profiling is off until the user agrees. Offer it where it suits your bot, with `utter_offer_personality`.
# `allow_personality` has no examples: only the offer's button, or a plain yes directly after it, gives consent.
nlu:
  - intent: ask_personality
    examples: |
      - you may adapt to my writing style
      - I want to use personality profiling
      - can you adapt to how I write?
      - turn personalization on
      - please personalize your replies to my style
  - intent: forget_personality
    examples: |
      - forget my personality profile
      - stop profiling me
      - delete my personality profile
      - turn personalization off
      - forget what you think of my personality

rules:
  - rule: Offer profiling to someone who asks about it
    steps:
      - intent: ask_personality
      - action: utter_offer_personality
  - rule: Confirm that profiling is on
    steps:
      - intent: allow_personality
      - action: utter_personality_allowed
  - rule: Confirm that the profile is forgotten
    steps:
      - intent: forget_personality
      - action: utter_personality_forgotten
