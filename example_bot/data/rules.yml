version: "3.1"

rules:
  - rule: Greet
    steps:
      - intent: greet
      - action: utter_greet

  - rule: Offer help
    steps:
      - intent: feeling_fine
      - action: utter_offer_help

  - rule: Say goodbye
    steps:
      - intent: goodbye
      - action: utter_goodbye

  - rule: Accept thanks
    steps:
      - intent: thank
      - action: utter_welcome

  - rule: Listen
    steps:
      - intent: small_talk
      - action: utter_listening

  - rule: Give the price
    steps:
      - intent: ask_price
      - action: utter_price

  - rule: Give the hours
    steps:
      - intent: ask_hours
      - action: utter_hours

  - rule: Point to the staff
    steps:
      - intent: ask_person
      - action: utter_person

  - rule: Say how the user comes across
    steps:
      - intent: ask_impression
      - action: utter_impression

  - rule: Confirm that the profile is gone
    steps:
      - intent: forget_me
      - action: utter_forgotten

  - rule: Suggest a route
    steps:
      - intent: ask_route
      - action: utter_route

  - rule: Answer by dialogue act where no intent fits
    steps:
      - intent: nlu_fallback
      - action: utter_fallback

  - rule: Take a stray yes
    steps:
      - intent: affirm
      - action: utter_noted

  - rule: Take a stray no
    steps:
      - intent: deny
      - action: utter_noted

  - rule: Also offer company to someone who comes across as outgoing
    condition:
      - slot_was_set:
          - personality_extraversion: high
    steps:
      - intent: ask_route
      - action: utter_route
      - action: utter_group_ride

  - rule: Offer a person to someone who is angry
    condition:
      - slot_was_set:
          - emotion: anger
    steps:
      - or:
          - intent: nlu_fallback
          - intent: small_talk
          - intent: ask_impression
          - intent: deny
      - action: utter_offer_person

  - rule: Start a booking, or change its days
    steps:
      - or:
          - intent: hire_bike
          - intent: give_pickup_day
          - intent: give_return_day
      - action: hire_form
      - active_loop: hire_form

  - rule: Ask before booking
    condition:
      - active_loop: hire_form
    steps:
      - action: hire_form
      - active_loop: null
      - slot_was_set:
          - requested_slot: null
      - action: utter_ask_confirm

  - rule: Ask again when an answer holds no day
    condition:
      - active_loop: hire_form
    steps:
      - or:
          - intent: hire_bike
          - intent: give_pickup_day
          - intent: give_return_day
      - action: utter_not_a_day
      - action: hire_form
      - active_loop: hire_form

  - rule: Book
    steps:
      - action: utter_ask_confirm
      - intent: affirm
      - action: utter_booked

  # A booking takes a clear yes. Where several rules fit, Rasa follows the one that says most.
  - rule: Ask again when the dialogue act does not bear the yes out
    steps:
      - action: utter_ask_confirm
      - intent: affirm
      - or:
          - slot_was_set: [dialogue_act: reject]
          - slot_was_set: [dialogue_act: unsure]
          - slot_was_set: [dialogue_act: not_understood]
          - slot_was_set: [dialogue_act: question]
          - slot_was_set: [dialogue_act: inform]
          - slot_was_set: [dialogue_act: greeting]
          - slot_was_set: [dialogue_act: goodbye]
          - slot_was_set: [dialogue_act: apology]
      - action: utter_not_booked_yet
      - action: utter_ask_confirm

  - rule: Ask again after a yes that names a day, or an answer that fits no intent
    steps:
      - action: utter_ask_confirm
      - or:
          - intent: affirm
            entities: [day]
          - intent: nlu_fallback
      - action: utter_not_booked_yet
      - action: utter_ask_confirm

  - rule: Do not book
    steps:
      - action: utter_ask_confirm
      - intent: deny
      - action: utter_cancelled

  - rule: Give up a booking
    condition:
      - active_loop: hire_form
    steps:
      - intent: deny
      - action: action_deactivate_loop
      - active_loop: null
      - action: utter_cancelled
