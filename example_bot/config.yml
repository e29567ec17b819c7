recipe: default.v1
assistant_id: bike_hire
language: en

importers:
  - name: rasa_intent_personality.components.StoryContextImporter

pipeline:
  - name: WhitespaceTokenizer
  - name: RegexEntityExtractor
  - name: rasa_intent_personality.components.ContextualIntentClassifier
  - name: FallbackClassifier
    threshold: 0.55
  - name: rasa_intent_personality.components.DialogueActClassifier
    min_confidence: {anger: 0.9}
  - name: rasa_intent_personality.components.PersonalityTracker
    forget_intents: [forget_me]

policies:
  - name: RulePolicy
