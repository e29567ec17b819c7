rest:

rasa_intent_personality.components.Inspector:
  samples:
    a cheerful visitor:
      - Hi there! My friends and I are visiting for the weekend and we are all so excited to explore the city together.
      - We love meeting new people, going out dancing and having fun, so thank you for helping us plan a wonderful day!
      - Everyone has been so kind and friendly since we arrived, and I am really looking forward to it.
      - Where should we ride?
      - What do you think of me?
    a fed-up visitor:
      - My train was late again and nobody at the station could be bothered to tell me anything, which is typical.
      - I don't like crowds, I hate being told what to do, and the last bike I rented was a stupid piece of junk.
      - People never do their jobs properly, and I am tired of paying money for things that don't work.
      - Where should I ride?
      - What do you think of me?
