# Model-written answers whose meaning depends on the question. For training only; the notation is chat_examples.yml's.

# What a bot offers to do: `do` is the verb, `to` its objects, and `undo` the verbs that mean the opposite.
actions:
  - {do: reserve|hire|rent, to: the table|the room|that flight|the bike|two seats|the appointment, undo: cancel|drop|skip}
  - {do: cancel, to: your order|the subscription|the trip|the policy|the reservation|the payment, undo: keep|leave}
  - {do: delete|remove|erase|discard, to: the file|your account|that address|the draft|the item, undo: keep|leave|save}
  - {do: keep, to: the reservation|your old number|the current plan|that date, undo: cancel|change|drop|delete|remove}
  - {do: send|email|post|forward|text|resend, to: the invoice|the link|a new code|the form|the receipt, undo: hold|skip|cancel}
  - {do: order|buy|get, to: a replacement|the ticket|the larger one|a new card, undo: cancel|skip|leave}
  - {do: pay|settle, to: the bill|the balance|the fee, undo: hold|cancel|dispute}
  - {do: block|freeze|lock|suspend, to: the card|your account|the SIM|that number, undo: unblock|unlock|leave|keep}
  - {do: unblock|unlock|activate|enable, to: the card|your account|roaming, undo: block|lock|disable|leave}
  - {do: close|end|stop, to: the ticket|your account|the contract|the trial, undo: keep|leave|extend|renew}
  - {do: renew|extend, to: your membership|the loan|the rental|your licence, undo: cancel|end|stop}
  - {do: change|update|move|switch|reschedule, to: the address|your plan|the delivery|the visit, undo: keep|leave}
  - {do: add|include, to: insurance|breakfast|a helmet|the warranty, undo: skip|remove|drop}
  - {do: save|store, to: the changes|this card|your details, undo: discard|delete|scrap}
  - {do: submit|file|confirm|place|process|approve, to: the claim|the request|the order|the application, undo: cancel|hold|scrap|withdraw}
  - {do: transfer|refund|charge, to: the money|the deposit|the full amount, undo: cancel|hold|keep}
  - {do: reset|restart|replace|upgrade, to: your password|the router|the device, undo: leave|keep}
  - {do: schedule|arrange|set up|start, to: a call|a pickup|a repair|a return, undo: cancel|skip|drop}
  - {do: print|show|check|open|read|play|share|ship, to: the label|the list|the report|the next one, undo: skip|leave}

offers:
  questions: >-
    {Shall I/Should I/Do you want me to/Would you like me to/Want me to/Can I/May I/Do you want to/Would you like to} <do> {<to>/<to>/it}{/ now/ for you}? |
    Are you sure you want to <do> <to>? | I can <do> <to>. {Is that okay/Shall I/Would that help/Go ahead}? | Ready to <do> {<to>/it}? | OK to <do> <to>?
  accept: >-
    {/please /just /yes /ok /yeah, /sure, /go ahead and /go on, /let's /you can /fine, }<do> {it/it/that/them/<to>} | <do> {it/that/<to>} {please/now/then/for me/right away/, thanks} |
    <do> | <do> please | <do> away | I{'d like to/ want to/'d rather/ do want to/'d prefer to} <do> {it/<to>} | {Might as well/Better/Best to} <do> it | <do> it, I'm sure
  reject: >-
    {don't/do not/please don't/no don't/dont/never/no need to/let's not/I'd rather not/I don't want to/I never asked you to/better not} <do> {it/that/anything/<to>} |
    {don't/do not} <do> {it /}{yet/just yet/for now} | {/please /just /no, /actually /let's /I'd prefer to /I would rather /I want to /I think I'll /I've decided to }<undo> {it/that/<to>} |
    <undo> it {instead/for now/please/after all} | I'll <do> it {myself/later/another time} | Why would I <do> it?
  unsure: >-
    {Only /}<do> it {if it's free/if there is no fee/if I can undo that/as long as it costs nothing} | {Not sure/I don't know} {if I should/whether to} <do> it | I might <do> it
  question: >-
    What happens if {I/you} <do> it? | {How much is it/What does it cost/How long does it take} to <do> it? | Can I <do> it {later/myself/online}? | Before you <do> it, {is there a fee/what's the total}?

# Answers with no yes or no in them, by the kind of question.
exchanges:
  - questions: offers
    share: 5
    accept: >-
      That would {be great/be lovely/help a lot/be handy/save me a trip/be ideal/be a relief/be very kind/make my day/do nicely/suit me/be best} | {That/It} {works/suits me/will do/sounds perfect/is just what I need}{/, thanks} |
      {The sooner the better/As soon as you can/Right away please/Go right ahead/Be my guest/Make it so/Let's go/Fire away/Carry on/Go on then/If you would/If you could/If you don't mind/If it's no trouble} |
      I {thought you'd never ask/was hoping you would/was about to ask/don't see why not/wouldn't say no/can't wait/have no objection/could use that/would appreciate it/guess so/suppose so/insist} |
      That's {why I'm here/what I came for/the plan/the idea/exactly what I want/what I asked for/fine by me} | {Might as well/Can't hurt/No reason not to/Nothing to lose/Why wait/No objections/Not a problem} |
      I'm {in/ready/sold/game/all for it/happy with that/up for it/on board} | {Sign me up/I'll take it/You have my go-ahead/Get it done/Let's get it over with/Lock it in} |
      {Great/Lovely/Brilliant/Excellent/Wonderful/Super/Awesome/Cool/Ideal/Sounds good/Good/Fine}{, thank you/, thanks/ thanks/, cheers/ thx/} | {Yes/Yeah/Sure/Ok/Yep}{, thank you/, thanks/ thanks a lot}
    reject: >-
      {I'd rather not/I'll pass/I'm good/I'm fine/I'm all set/No need/Don't bother/Leave it/Leave it as it is/Skip it/Scrap that/Not for me/Not this time/Not for now/Not just now/Not at the moment}{/, thanks} |
      That {won't be necessary/is too expensive/is too late/won't work/doesn't suit me/is more than I can afford/isn't what I wanted/is out of my budget/won't help/is the last thing I want} | Too {pricey/early/far/much/late for me} |
      I{'ve changed my mind/ can manage myself/'ll do it myself/ already did that/ already have one/'ll manage without/ can do without/ found a better deal/'m just looking/ never asked for that/ can't afford it/'m not ready/ have other plans/'ll look elsewhere} |
      {Some other time/Another day/Perhaps another time/Maybe next time/Later/Later perhaps/Possibly later on/Next time/Not so fast/Not today}{/, thanks} | {Stop/Stop that/Abort/Hold off/Hold off for now/No no no/On second thought, no/Over my dead body} |
      {Thanks/Thank you/Kind of you}, but {no/I'll pass/I'm fine/not now} | Things are fine as they are | I {like/prefer} it the way it is | I'm happy with what I have | Not until I've {seen the price/talked to my wife/checked} | Yeah, no
    unsure: >-
      {Hold on/Hang on/One moment/One sec/Just a minute/Give me a second/Wait a moment/Wait a sec/Bear with me/Um/Erm}{//, let me check/, I need to think} |
      {Let me/I need to/I have to/I'd better} {ask my partner/check my calendar/sleep on it/look at my budget/think it over/talk to my boss}{/ first} | I'll {get back to you/let you know/see} | I'm in two minds | Tempting, but I don't know |
      {Only if/As long as/Provided/Yes, if/Sure, as long as/Ok, but only if/Yes, provided/Fine, so long as/Depends on whether/Yeah if} {it's free/there's no extra charge/it comes by Friday/I can cancel later/the price stays the same/I get my money back/it's under 40/nothing else changes} |
      Not unless {it's free/I have to/you waive the fee} | Depends on the {price/date/weather}
  - questions: >-
      Is {that/this/everything} {right/correct/okay}? | {So that's/You want/I have} {two adults on Monday/a large pizza/80 dollars to Sam/the 9:15 to York}{. Correct/, right/. Is that right/. Shall I confirm}? | Did I get that right? |
      {Shall I/Should I} {book it/go ahead/confirm/place the order/send it}? | Does {Tuesday at ten/that time/that price} {work/suit you}?
    share: 2
    accept: >-
      {Spot on/Bingo/That's the one/All good/All correct/You nailed it/Looks fine to me/Nothing to change/Just so/Couldn't be better/Precisely/Quite right/Right you are/No changes/No mistakes there/Exactly that}{/, thanks}
    reject: >-
      {No/Nope/Nah/No no/Not quite/Wrong}{,/./} {make that/I said/I meant/it should be/change it to/I wanted/let's do/I need} {Saturday/three people/7 pm/the small one/20 dollars/the other address/next month/Paris} |
      The {date/name/amount/time/address} is {wrong/off/not right} | You {mixed up the dates/misheard me/have the wrong day} | {Close, but no/Almost/Not exactly/Far from it}
    request: >-
      {Yes/Yeah/Ok/Sure/Fine/Yep/Correct/Sounds good}{,/} {but/except/only/though/but please/but can you} {make that/change it to/move it to/switch to/use/let's do/make it} {Saturday/three people/7 pm/the small one/20 dollars/$75/€30/my other card/a window seat/half of that} |
      {Yes/Ok/Sure/Yeah}{,/} but {for four people/on Sunday instead/not before noon/without onions/an hour later/to my work address/only one/a cheaper one/with a different card}
    question: >-
      {Yes/Ok/Sure/Maybe}{,/} but {first, /}{what does it cost/is there a fee/can I still cancel/when would it come/who pays for that}?
  - questions: >-
      Did that {help/work/fix it/solve the problem/answer your question}? | Is it working {now/again}? | {Has that sorted it/Is the problem gone/Can you log in now/Was that useful}?
    accept: >-
      {It's working now/All sorted/Problem solved/That did the trick/Back to normal/Works like a charm/I'm in/Good as new/The error is gone/Much better/No more errors/It's up again/That cleared it up/No problems now/Just what I needed}{/, thanks/!}
    reject: >-
      {Still broken/Same error/Same as before/Nothing changed/It's even worse/I'm still locked out/It made no difference/Still nothing/No luck/I tried that already/The screen is still black/It keeps crashing/I'm none the wiser/That wasn't my question/I wish/If only}
    unsure: Too early to tell | It comes and goes | I haven't tried yet | Partly | It's still loading
  - questions: >-
      {Is there anything else/Anything else/Can I help with anything else/Do you need anything more/Any other questions/Would you like anything else}{/ today}?
    reject: >-
      {That's all/That's everything/That's it/That will be all/I'm all set/I'm good/Nothing else/All done/That covers it/I have what I need/You've answered everything/Nothing comes to mind/We're done}{/ for now/, thanks}
    accept: "{One more thing/There is one more thing/Actually, there is/I have another question/Just one more/A couple of things/Since you ask, there is}"
  - questions: >-
      Do you {have an account/have a loyalty card/already have a policy}{/ with us}? | Are you {a member/a customer/registered/a subscriber}{/ already}? | Have you {ordered from us/stayed with us/used this/been here} before?
    accept: "{Since 2015/For years/For about six months/I signed up last week/I joined in May/Many times/I'm a regular/Gold tier/Longer than I can remember/Once or twice/I opened one yesterday}"
    reject: "{This is my first time/I'm new here/I never signed up/I never got round to it/First visit/I've been meaning to/I'm just a guest/I only found you today/I'm with another company}"
  - questions: >-
      Do you {still /}have {the receipt/your order number/the box/your card/your ID/the code}{/ with you/ to hand}? | {Did you get/Have you received/Can you see} {the email/the code/the parcel/our letter}? | {Has it arrived/Was it delivered}?
    accept: "{It's right here/Got it in front of me/I have it here/It came this morning/Just came through/I'm looking at it/In my hand/Found it/It was in my spam/Picked it up yesterday/Here it is}"
    reject: "{I threw it away/I lost it/It's at home/I can't find it/Nothing so far/Still waiting/My inbox is empty/It never came/No sign of it/Long gone/I left it at work/I'm afraid I lost it/I've looked everywhere}"
  - questions: >-
      Have you {tried restarting it/checked the cable/updated the app/paid the bill/reported it/filled in the form}? | Did you {restart it/clear the cache/contact the seller/sign it}?
    accept: "{Twice/Three times already/First thing I did/Just did/Did that yesterday/Already done/Several times/An hour ago/All done/More than once}"
    reject: "{I didn't think of that/I don't know how/Haven't had the chance/I was about to/I forgot/It slipped my mind/I didn't know I had to/That's next on my list/I'll do that now}"
  - questions: >-
      {Will you be home/Are you free/Can you come/Can you make it/Are you available} {tomorrow/on Friday/at three/in the morning/next Tuesday}? | {Does/Would} {Monday/noon/the 14th/the evening} {work for you/suit you/be okay}?
    accept: "{I'm free all day/I'll be there/I'll be in/My diary is empty/I can make that/See you then/I have the day off/Any time is fine/I've nothing planned/I work from home/Pencil me in}"
    reject: "{I'm at work then/I'll be away/I'm on holiday that week/I have a meeting/I'm busy/That clashes with the school run/I'm out of town/Any day but that/I'm fully booked/I have the dentist then}"
    unsure: "{I'd have to check/It depends on my shift/I won't know until tonight/If I finish early}"
  - questions: >-
      {Would you like/Do you want/Do you need/Are you interested in/Can I offer you} {insurance/our newsletter/the premium plan/a receipt/a reminder/a helmet/gift wrapping/an upgrade/a demo/breakfast/to speak to an agent/express delivery}?
    accept: "{Better safe than sorry/I could do with that/I always take it/Sounds worth it/Throw it in/I'd be lost without it/That would come in handy/I've been wanting that/Sounds like a bargain/I'd feel better with it/Count me in}"
    reject: "{I have my own/I'm already covered/I get enough of those/The basic one is enough/I'll take my chances/I'd never use it/Waste of money/I'm on a budget/Standard is fine/I can live without/Save the paper/I'm in no hurry}"
  - questions: "{Are you/Were you} {happy/satisfied/pleased} with {it/the service/your order/the result}? | {Did you enjoy/Do you like} {it/your stay/the meal}? | Would you {recommend us/come again}?"
    accept: "{Loved it/Couldn't be happier/No complaints/Five stars/Best I've had/Very much/In a heartbeat/Not bad at all/It was excellent/Can't fault it}"
    reject: "{I've had better/It was a letdown/Never again/One star/I expected more/Hardly/It was awful/I want my money back/Far from it/Not in a million years}"
  - questions: "Are you {over 18/an adult/of age/old enough to drive}?"
    accept: "{I'm 34/I'm 52/I turned 21 in June/I'm retired/By a long way/I have grandchildren/Born in 1980}"
    reject: "{I'm 15/I'm only 16/Next year/I'm still at school/In two years}"
  - questions: "{Is this/Was this/Is that} {your card/your payment/your address/you/your order}? | {Are you the account holder/Did you make this purchase/Do you recognise this charge}?"
    accept: "{That was me/That's mine/Speaking/It's in my name/The very same/Guilty/I bought that on Sunday}"
    reject: "{Never seen it before/That wasn't me/It's my husband's/Someone else must have/I've never been there/Doesn't ring a bell/It belongs to my mother}"
