version: "3.1"

intents:
  - greet
  - goodbye
  - thank
  - affirm
  - deny
  - feeling_fine
  - small_talk
  - hire_bike
  - give_pickup_day
  - give_return_day
  - ask_price
  - ask_hours
  - ask_route
  - ask_person
  - ask_impression
  - forget_me

entities:
  - day

forms:
  hire_form:
    required_slots: [pickup_day, return_day]

slots:
  # "friday" is either day. The intent, and so the slot, depends on which one the bot has just asked for.
  pickup_day:
    type: text
    influence_conversation: false
    mappings:
      - {type: from_entity, entity: day, intent: [give_pickup_day, hire_bike]}
  return_day:
    type: text
    influence_conversation: false
    mappings:
      - {type: from_entity, entity: day, intent: give_return_day}

  # Written by the plugin. Only a slot that a rule names may influence the conversation.
  dialogue_act:
    type: categorical
    values: [greeting, goodbye, thanks, apology, accept, reject, unsure, acknowledge, not_understood, question, request, inform]
    influence_conversation: true
    mappings: [{type: custom}]
  emotion:
    type: categorical
    values: [neutral, joy, sadness, anger, fear, disgust, surprise]
    influence_conversation: true
    mappings: [{type: custom}]
  personality_openness:
    type: categorical
    values: [low, mid, high]
    influence_conversation: false
    mappings: [{type: custom}]
  personality_conscientiousness:
    type: categorical
    values: [low, mid, high]
    influence_conversation: false
    mappings: [{type: custom}]
  personality_extraversion:
    type: categorical
    values: [low, mid, high]
    influence_conversation: true
    mappings: [{type: custom}]
  personality_agreeableness:
    type: categorical
    values: [low, mid, high]
    influence_conversation: false
    mappings: [{type: custom}]
  personality_neuroticism:
    type: categorical
    values: [low, mid, high]
    influence_conversation: false
    mappings: [{type: custom}]
  personality_openness_score:
    type: float
    influence_conversation: false
    mappings: [{type: custom}]
  personality_conscientiousness_score:
    type: float
    influence_conversation: false
    mappings: [{type: custom}]
  personality_extraversion_score:
    type: float
    influence_conversation: false
    mappings: [{type: custom}]
  personality_agreeableness_score:
    type: float
    influence_conversation: false
    mappings: [{type: custom}]
  personality_neuroticism_score:
    type: float
    influence_conversation: false
    mappings: [{type: custom}]
  personality_profile:
    type: any
    influence_conversation: false
    mappings: [{type: custom}]

responses:
  utter_greet:
    - text: Hello! I hire out bikes and suggest rides. I adapt to how you write; say "forget that" to erase it. How are you?
  utter_offer_help:
    - text: Glad to hear it. Ask me for a bike, prices, opening hours or a route.
  utter_goodbye:
    - text: Goodbye, and ride safely.
  utter_welcome:
    - text: You're welcome.
  utter_listening:
    - condition:
        - {type: slot, name: emotion, value: sadness}
      text: I'm sorry to hear that. Perhaps a ride would help.
    - text: I see. Tell me more, or ask for a route.
  utter_price:
    - text: A bike is 15 euros a day, with a helmet and a lock.
  utter_hours:
    - text: We're open every day from 8 to 18.
  utter_route:
    - condition:
        - {type: slot, name: personality_agreeableness, value: low}
      text: "Canal path: 12 km, flat, no traffic."
    - condition:
        - {type: slot, name: personality_agreeableness, value: high}
      text: Oh, you'll love the canal path! It's 12 easy kilometres, with a lovely café halfway.
    - text: Try the canal path. It's 12 km and flat.
  utter_group_ride:
    - text: There's also a group ride every Saturday, if you'd like company.

  utter_ask_pickup_day:
    - condition:
        - {type: slot, name: dialogue_act, value: not_understood}
      text: Tell me the day your hire starts, such as "Monday".
    - text: Which day do you want to pick the bike up?
  utter_ask_return_day:
    - condition:
        - {type: slot, name: dialogue_act, value: not_understood}
      text: Tell me the day your hire ends, such as "Friday".
    - text: And which day will you bring it back?
  utter_ask_confirm:
    - text: "One bike from {pickup_day} to {return_day}. Shall I book it?"
  utter_not_a_day:
    - text: I need a day of the week, "today" or "tomorrow". Say "stop" to give up the booking.
  utter_not_booked_yet:
    - text: Nothing is booked yet. Say yes to book, or change a day with "pick up on Monday" or "back on Friday".
  utter_booked:
    - text: Booked. See you on {pickup_day}.
  utter_cancelled:
    - text: All right, nothing is booked. To change a day, say "pick up on Monday" or "back on Friday".
  utter_noted:
    - text: All right. What else can I do for you?

  # Where the intents run out, the dialogue act still says what kind of answer is due.
  utter_fallback:
    - condition:
        - {type: slot, name: dialogue_act, value: not_understood}
      text: Let me put it simply. I can book a bike for you. Just write "I need a bike".
    - condition:
        - {type: slot, name: dialogue_act, value: question}
      text: That's a question I can't answer. I know about prices, opening hours and routes.
    - condition:
        - {type: slot, name: dialogue_act, value: request}
      text: I can't do that, I'm afraid. I can book you a bike.
    - condition:
        - {type: slot, name: dialogue_act, value: apology}
      text: No need to apologise.
    - text: Noted. Ask me whenever you want a bike or a route.
  # Rasa's own fallback, for a turn that no rule covers. It takes the message back, so it cannot repeat.
  utter_default:
    - text: Sorry, I can't do that just now.
  utter_offer_person:
    - text: I'm sorry this is going badly. If you'd like a person, the staff at our counter will help.
  utter_person:
    - text: The staff at our counter will be glad to help, every day from 8 to 18.

  utter_impression:
    - condition:
        - {type: slot, name: personality_agreeableness, value: high}
      text: Your writing comes across as warm. That's a weak guess from a few words, not a verdict.
    - condition:
        - {type: slot, name: personality_agreeableness, value: low}
      text: Your writing comes across as direct. That's a weak guess from a few words, not a verdict.
    - condition:
        - {type: slot, name: personality_agreeableness, value: mid}
      text: Your writing comes across as neither very warm nor very blunt. That's only a weak guess.
    - text: I have no impression yet. It takes about 50 words, and even then it's a weak guess.
  utter_forgotten:
    - text: Done. I've forgotten my impression of you, and what you wrote so far won't count again.

session_config:
  session_expiration_time: 60
  carry_over_slots_to_new_session: true
