# Model-written examples for the `chat` model alone, which the encoder does not learn. The notation is chat_examples.yml's.

# Wordier ways to do the stock acts.
# <filler> is one of the fillers or nothing, and <stock> and <more> are examples of that act in chat_examples.yml.

fillers: "{well, /oh /um /hmm, /ah /look, /right, /so /actually /honestly /erm, /to be honest /ok /okay so }"

acts:
  - act: accept
    after: [yes_no]
    texts: >-
      <filler><stock> | <filler><stock>, <more> | <stock>, <more> |
      <filler>{yes/yeah/yep/sure/indeed/of course}{,/} {that's the one/that is what I meant/that's what I'm after/I suppose so/I believe it is/I'm sure/I'm positive/that'll do/it's fine/you have it right/please go on/I confirm that/if you can/that's the idea/I reckon/very much so/I did/I will/we are/they are} |
      <filler>{I'm/I am} {quite sure/certain/positive/fairly sure it is/happy with that/fine with that/okay with it/in favour/in agreement} | <filler>I {completely/totally/fully/do/would} agree{/ with you/ with that} |
      <filler>{that/this/it} {seems/sounds/looks/is/would be/will be/should be} {right/correct/fine/perfect/great/okay/good/about right/ideal/alright}{/ to me/ for me/ with me} | {most definitely/absolutely yes/a hundred percent/100%/no question/naturally/obviously/clearly/undoubtedly/very well/so be it/you said it/I guess/I'd say so/I should think so/pretty much}
  - act: reject
    after: [yes_no, yes_no, yes_no, statement]
    texts: >-
      <filler><stock> | <filler><stock>, <more> | {sorry/sorry but/I'm sorry,/apologies,/unfortunately/sadly/I'm afraid} <stock> |
      <filler>{no/nope/nah}{,/} {that's not the one/that isn't what I meant/I don't believe so/I wouldn't/it's not that/you misunderstood/not exactly/not like that/I didn't/I won't/we aren't/there's no need/it's fine/none of those/neither/not at present/I can't/sorry/I doubt it} |
      <filler>I {don't/do not/really don't/wouldn't} {want/need/like/mean/accept/agree with} {that/it/this/that one/any of that} | <filler>{that/this/it} {doesn't seem/doesn't sound/doesn't look/isn't/wouldn't be/won't be/can't be} {right/correct/okay/good/possible/necessary/the one}{/ to me/ for me/ at all} |
      {by no means/under no circumstances/out of the question/not in the least/not even close/no chance/not on your life/of course it isn't/I doubt it/I guess not/I suppose not/none of them/neither one/nothing like it/quite the opposite/I wouldn't say that}
  - act: unsure
    after: [yes_no, yes_no, open]
    texts: >-
      <filler><stock> | <filler><stock>, <more> | {sorry/sorry but/I'm sorry,/unfortunately/I'm afraid/no,/good question,} {I don't know/I'm not sure/I can't remember/I have no idea/I couldn't say/I don't recall}{/ that/ right now/ exactly} |
      <filler>I {don't/do not/really don't/honestly don't/can't seem to/can't/don't quite/no longer} {know/remember/recall}{/ it/ that/ which one/ the number/ at the moment/ off the top of my head/ what it was/ any more/ at all/, sorry} |
      <filler>I {haven't got/don't have/have not got/haven't} {a clue/the faintest idea/the foggiest/any idea/the slightest idea/that information/an answer to that} | <filler>{I'm/I am} not {entirely/quite/too/so/100%/completely/at all/exactly} {sure/certain}{/ about it/ of that/, sorry/ to be honest} |
      {I wish I knew/I couldn't tell you/I wouldn't know/your guess is as good as mine/how would I know/don't ask me/search me/it escapes me/I've forgotten/my mind's gone blank/God knows/not a clue/I'm not aware/I'd be guessing/I'm clueless/I have my doubts/still deciding/can't think}
  - act: goodbye
    after: [statement, statement, start, yes_no]
    texts: >-
      <filler><stock> | <filler><stock>, <more> | <stock>, {bye/goodbye/bye bye} | <filler>{that's all/that's it/that'll be all/I'm finished/we're done/nothing more}{, bye/, goodbye/ for today, see you} |
      {/please /you can /let's /I want to /I'd like to /I'm going to /can we /time to }{end/finish/close/leave/quit/exit} {the/this/our} {chat/call/conversation/session}{/ now/ here} | {I'm hanging up/I'll hang up now/you can hang up/over and out/logging out/exit/quit chat} |
      {enjoy/have a wonderful/have a pleasant/wishing you a good/I hope you have a nice} {rest of your day/afternoon/night/week/weekend} | {all the best/best wishes/keep well/stay safe/look after yourself/till we meet again/be seeing you/speak to you next week/I'll let you go/I'd better be off/I'll leave you to it}
  - act: thanks
    after: [statement, statement, start]
    texts: >-
      <filler><stock> | <stock>, <more> | <filler>{that's/that is/that was/you're/you are/how/you've been} {very /so /really /most /}{kind/helpful/thoughtful/generous}{/ of you/, thanks} |
      {thanks/thank you/many thanks/thanks a ton/cheers/I'm grateful/I'm much obliged/big thanks} for {everything/all of this/the assistance/your patience/your support/looking into it/letting me know/the information/being so helpful/sorting it/the effort/getting back to me} |
      {your help/that/it/your time/all this} {is much appreciated/means a lot/is greatly appreciated/helped a great deal/was really useful} | {I'm in your debt/you saved me/bless you/with gratitude/kudos/thanks in advance/thanks all the same/couldn't have done it without you/I'd like to express my gratitude/I do value your help/nice one, mate}
  - act: greeting
    after: [start, start, start, statement]
    texts: >-
      <filler><stock> | <stock>, <more> | {hi/hello/hey/good day/good morning/good afternoon}{,/} {sir/madam/team/guys/mate/Anna/dear/to you all/it's Tom here/nice to talk to you/I hope all is well/can you hear me/are you there} |
      {top of the morning/a very good evening to you/lovely to meet you/glad to be here/how's it hanging/good to see you again/hope your day is going well/pleasure to speak with you}
  - act: not_understood
    after: [statement, open, yes_no, start]
    texts: >-
      <filler><stock> | <stock>, <more> | {sorry/sorry,/excuse me,/apologies,/pardon,} <stock> | {could you/can you/would you/will you/please} {repeat/restate/say/read/go through/spell out} {that/it/the last part/the options/the last bit/what you said/your question}{ again/ once more/ more slowly/ again please/ for me again} |
      I {wasn't listening/didn't quite hear/can't hear you/didn't quite catch the end/lost the thread/wasn't paying attention}{/, what was it?/, once more please} | {you're breaking up/the line is bad/you said what?/what was the first one again?/how was that?}
  - act: not_understood
    after: [yes_no, yes_no, statement, open]
    share: 0.4
    texts: >-
      {hm/hmm/eh/uh/er/wha/wot/hah/um/sorry/what}{?/??} | huh{,/?} {what do you mean/I don't get it/say that again/what was that/I'm not following you}

# Either verb of a pair may be the one on offer, so only the question can tell whether repeating it means yes.
verbs:
  pairs: [keep cancel, keep delete, keep remove, keep change, keep close, keep replace, renew cancel, save discard, add remove,
          lock unlock, block unblock, enable disable, start stop, accept decline, approve reject, pause resume, send hold,
          confirm cancel, open close, show hide, upgrade downgrade, buy return, extend end, keep return, keep drop]
  things: [order, booking, card, plan, account, ticket, lesson, subscription, appointment, alert, item, request]
  questions: >-
    {Shall I/Should I/Do you want me to/Would you like me to/Do you want to/Would you like to/Do you still want to} <do> {your <thing>/the <thing>/it}?
  answers: >-
    {/please /just /ok /okay, /ok then, /alright, /fine, /let's /better /you can /ok just /okay let's /actually /go ahead and }<do> {it/that/that one/the <thing>/my <thing>}{//, please/ then/, thanks} |
    {I'd rather/I would rather/I'd prefer to/I want to/I'd like to/I think I'll/I'd much rather/I'll/I'm going to/I've decided to/we'd rather} <do> {it/that/that one/the <thing>/my <thing>}

# More groups in the form of chat_feelings.yml's.
parts:
  praise: >-
    {Oh /Well that's /Just /Absolutely /How ///}{great/fab/splendid/superb/outstanding/delightful/charming/beautiful/magnificent/stellar/genius/priceless/cool/fantastic/lovely/perfect/brilliant} |
    {Really/Very/So/Super/Truly} {helpful/useful/professional/impressive/efficient/reassuring} | {Top/First-class/Five-star/World-class} {service/support} | Thanks {a million/ever so much/for that/guys} | You've outdone yourselves
  mishap: >-
    {the/my/our} {boiler/fridge/wifi/phone/washing machine/screen/battery/heater/account/card} {has died/gave up/stopped working/is dead/conked out/is blocked/cut out/is playing up}{/ again/ on day one/ in the middle of a call/ just before the trip} |
    {you/they/your driver/your system} {left it in a puddle/took the money anyway/doubled my bill/gave my seat away/delivered it next door/logged me out/wiped my settings/forgot about me/closed my ticket/put the price up/kept me up all night}{/ again} |
    {it's/I'm/we're} {late/stuck/stranded/delayed/overdrawn/offline/back at the start/still waiting/out of pocket}{/ again/ as always/ once more} | {a third/a whole/one more} {week without hot water/day off work wasted/missed delivery/surprise charge} | {that/this} {helped not at all/explains nothing/is exactly what I didn't ask}
  luck: >-
    {the/my/our} {boiler/fridge/wifi/phone/washing machine/screen/battery/heater/account/card} {is fixed/is running again/works a treat/is as good as new/is unblocked} |
    {you/they/your driver} {brought it upstairs/refunded me/lowered my bill/found me a seat/came straight away/remembered/went the extra mile} | {it's/I'm/we're} {on time/all set/back online/sorted/early}
  harm: "{leaving me stranded/leaving it outside/breaking my phone/doubling my bill/not turning up/losing my bags/never calling back/making it worse/cutting me off/spoiling our holiday/sending a broken one/not reading my message}"
  help: "{getting me home/bringing it inside/fixing my phone/lowering my bill/turning up early/finding my bags/calling back/making it easy/saving our holiday/sending a new one}"
feelings:
  - emotion: anger
    share: 2
    texts: "<praise>{,/./!} <mishap> | <mishap>{,/.} <praise> | {Thanks/Thank you/Thanks so much/Many thanks/Well done/Good job/I really appreciate you} {for /}<harm>"
  - emotion: joy
    texts: "<praise>{,/./!} <luck> | <luck>{,/.} <praise> | {Thanks/Thank you/Thanks so much/Many thanks/Well done} for <help>"
  - emotion: neutral
    texts: >-
      {we're not/we aren't/I wasn't/she isn't/he's not/I'm really not that/I was never/it's not that I'm/I don't feel/no one is} {angry/sad/mad/upset/scared/annoyed/furious/afraid}{/ about this/ with anyone/, honestly} |
      {I'm not/im not} {mad/upset/annoyed/furious/cross/scared/worried/unhappy/irate/bitter} {at all/or anything/about it/with you/right now}
  - emotion: [sadness, neutral]
    texts: "{not/Not so/not too/not very/not that/not feeling/not doing so} {good/well/brilliant/wonderful/amazing/fantastic/hot/the best}{//, really/ today/ at all/, to be honest}"
