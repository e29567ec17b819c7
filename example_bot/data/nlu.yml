version: "3.1"

# The examples are model-written.
nlu:
  - intent: greet
    examples: |
      - hi
      - hello
      - hey there
      - good morning
      - good evening
      - hello, anyone there?
  - intent: goodbye
    examples: |
      - bye
      - goodbye
      - see you later
      - that's all, bye
      - have a nice day
  - intent: thank
    examples: |
      - thanks
      - thank you
      - thx
      - thanks a lot
      - great, thank you
  - intent: affirm
    metadata: {after: utter_ask_confirm}
    examples: |
      - okay
      - ok
      - fine
      - yes
      - yes please
      - sure
      - go ahead
      - yep, do it
      - sounds good
  - intent: deny
    examples: |
      - no
      - no thanks
      - nah
      - cancel that
      - don't book it
      - never mind
      - stop
  - intent: feeling_fine
    metadata: {after: utter_greet}
    examples: |
      - okay
      - ok
      - fine
      - good
      - I'm fine, thanks
      - not bad
      - very well, and you?
  - intent: small_talk
    examples: |
      - I'm here on holiday with my family and we are having a lovely time
      - my friends and I love going out and meeting people
      - I had a long week at work and I am tired
      - my bus was late and nobody told me why
      - I don't like crowds or noisy places
      - I used to cycle a lot when I was younger, and I miss it
      - everyone here has been so friendly to us
      - the last one I had was not much good and nobody cared
      - we are really looking forward to the weekend
  - intent: hire_bike
    examples: |
      - I need a bike
      - I want to hire a bike
      - can I rent a bicycle?
      - book me a bike
      - I'd like to reserve a bike for [monday](day)
      - rent a bike [tomorrow](day)
  - intent: give_pickup_day
    metadata: {after: utter_ask_pickup_day}
    examples: |
      - [friday](day)
      - [monday](day)
      - on [saturday](day)
      - [tomorrow](day)
      - [wednesday](day) please
      - I'll pick it up on [tuesday](day)
      - starting [today](day)
      - pick up on [thursday](day)
  - intent: give_return_day
    metadata: {after: utter_ask_return_day}
    examples: |
      - [friday](day)
      - [monday](day)
      - on [saturday](day)
      - [tomorrow](day)
      - [wednesday](day) please
      - I'll bring it back on [sunday](day)
      - until [thursday](day)
      - back on [tuesday](day)
  - intent: ask_price
    examples: |
      - how much is it?
      - what does a bike cost?
      - prices
      - is it expensive?
      - what's the daily rate?
  - intent: ask_hours
    examples: |
      - when are you open?
      - opening hours
      - what time do you close?
      - are you open on weekends?
  - intent: ask_route
    examples: |
      - where should I ride?
      - suggest a route
      - any good cycle paths nearby?
      - where can we go by bike?
      - recommend a tour
  - intent: ask_person
    examples: |
      - I want to talk to a person
      - get me a human
      - can I speak to your staff?
      - is there a real person?
  - intent: ask_impression
    examples: |
      - what do you think of me?
      - how do I come across?
      - what's my personality?
      - describe me
      - what is your impression of me?
  - intent: forget_me
    examples: |
      - forget that
      - forget me
      - forget what you know about me
      - delete my profile
      - erase your impression of me
  - regex: day
    examples: |
      - \b(today|tomorrow|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b
