version: "3.1"

stories:
  - story: Ask about the shop
    steps:
      - user: hello
        intent: greet
      - action: utter_greet
      - user: how much does a day cost?
        intent: ask_price
      - action: utter_price
      - user: thanks!
        intent: thank
      - action: utter_welcome
