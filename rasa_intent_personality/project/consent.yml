version: "3.1"

# Profiling is off until the user agrees. Offer it where it suits your bot, with `utter_offer_personality`.
nlu:
  - intent: allow_personality
    examples: |
      - you may adapt to my writing style
      - I agree to personality profiling
      - I consent to being profiled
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
  - rule: Confirm that profiling is on
    steps:
      - intent: allow_personality
      - action: utter_personality_allowed
  - rule: Confirm that the profile is forgotten
    steps:
      - intent: forget_personality
      - action: utter_personality_forgotten
