# Model-written examples for the classes that the corpora leave thin. They are for training only, never for testing.
# `after` names the kinds of turn that an example may follow: start, yes_no, open, statement or how_are_you.
# Examples are separated by " | ". In one example, {a/b/c} stands for each of a, b and c.

prompts:
  start: Hello! | Hi, I'm your assistant. | Welcome! How can I help? | Hi there. What can I do for you today? | Good morning!
  how_are_you: >-
    How are you? | How are you doing today? | Hi! How's it going? | How was your day? | How do you feel? |
    How was your trip? | How is the new phone working out?
  yes_no: >-
    {Shall I/Should I/Do you want me to/Would you like me to} {book it/go on/cancel the order/send it/save that/try again}? |
    Is that {right/correct/okay/all/your address/what you meant}? | Did that {help/work/answer your question}? |
    Are you {sure/ready/a member/over 18/still there/the account holder}? | Do you {agree/have an account/like it/want a receipt}? |
    Have you {tried restarting it/been here before/paid already}? | Can I {help with anything else/call you/use that card}? |
    Would you like {to continue/to talk to a person/a reminder/insurance}? | Is the {light on/parcel damaged/statement true}? |
    Does that {sound good/suit you/make sense}? | Will you be {home/there/travelling alone}? | Was it delivered?
  open: >-
    What is your {name/order number/email address/postcode}? | When would you like to {come/leave/start}? |
    Which one do you {want/prefer}? | How many people? | Where to? | What seems to be the problem? | Please enter the amount.
  statement: >-
    Your order {has shipped/is on its way/was cancelled}. | It's booked. | We open at nine. | That takes about three days. |
    I've sent you an email. | The fee is waived for members. | Done. | You can change that under Settings. |
    Refunds are prorated against the remaining billing cycle. | I'll pass that on.

acts:
  - act: greeting
    after: [start, start, start, statement, yes_no]
    texts: >-
      {hi/hello/hey/heya/hiya/howdy/yo/greetings/hullo/hii/heyy/ahoy/hola/aloha/bonjour/salutations} |
      {Hi/Hello/Hey} {there/again/bot/friend/everyone/you/buddy/assistant/folks}! | Good {morning/afternoon/evening/day}. |
      {Morning/Evening/Afternoon}. | {Morning/Evening}! | Good {morning/evening} to you | g'day | gm | sup | wassup | 👋 | hi 👋 | hello :) |
      {What's up/What's new/What's going on/What's happening/What's good}{/ with you/ today}? |
      {Hi, /Hey, /Hello, /}{how are you/how's it going/how are things/how have you been/how do you do/how's life/how's your day}? |
      How are you {doing/feeling/keeping/holding up}{/ today/ this morning/ my friend}? | How is {everything/your day going/it all going with you}? |
      Are you {doing well/doing okay/having a good day/alright/well}{/ today}? | Hope you're {well/doing fine/having a good day} |
      {Nice/Pleased/Good} to meet you | Long time no see | Anyone there? | Hello, is anybody here? | It's me again | I'm back |
      Just saying hello | You doing alright? | All good with you? | Tell me how you are | I'd like to know how you're doing | well hello
  - act: goodbye
    after: [statement, statement, yes_no, start]
    texts: >-
      {bye/goodbye/good bye/bye bye/byee/cya/ciao/adios/farewell/later/laters/ttyl/gtg/g2g/peace/peace out/cheerio/toodles/so long/sayonara/au revoir} |
      {Bye/Goodbye} {now/for now/then/bot/friend/to you}! | {Ok/Okay/Alright/Well}, {bye/goodbye/see you} | bye 👋 |
      See {you/ya}{/ later/ soon/ around/ tomorrow/ next time} | {Talk/Speak/Chat} {to you later/soon/to you another time} | Catch you later |
      Good night | night night | Take {care/it easy} | Have a {good/nice/great/lovely} {day/one/evening/weekend} |
      I {have to/need to/must/gotta/should/am going to} {go/run/leave/head out/get going}{/ now} | I'm {off/leaving/out of here/signing off/done here/logging off} |
      It was {nice/good/great/a pleasure/fun/lovely} {talking to you/chatting/speaking with you/to talk with you/seeing you}{/, bye} |
      {Nice/Good} {talking to you/chat} | I enjoyed our {chat/conversation/talk} | Glad we {talked/got to chat} | Until next time | That's all for today |
      Thanks, {bye/goodbye/see you} | Thanks for the {help/chat}, {goodbye/talk later} | Time for me to go | Let's end here | I'll be back later
  - act: thanks
    after: [statement, statement, start, yes_no]
    texts: >-
      {thanks/thank you/thx/ty/tysm/thanx/tyvm/cheers/ta/many thanks/much obliged/gracias/merci/thank u/thankyou} | 🙏 | thanks 🙏 |
      {Thanks/Thank you} {a lot/so much/very much/a million/a bunch/kindly/again/anyway}! |
      {Thanks/Thank you} for {your help/the answer/that/helping me/the info/checking/doing that/your time/trying/explaining/the quick reply} |
      I {really /}appreciate {it/that/your help/the answer/you/the effort/what you did} | {Much /}appreciated |
      I'm {so /very /}{grateful/thankful}{/ for your help/ to you/ for that} | You've been {a great help/very helpful/so kind} | You're {a lifesaver/the best/a star} |
      That was {very helpful/kind of you/a big help} | I owe you one | I {want/would like} to thank you | You have my {thanks/gratitude} |
      {Great/Awesome/Oh}, {thanks/thank you} | I'm glad you {helped/could help me} | I can't thank you enough | Good job, thanks
  - act: apology
    after: [statement, start, yes_no, open]
    texts: >-
      {sorry/sry/soz/my bad/apologies/my apologies/my mistake/my fault/oops/whoops/forgive me/oops sorry/oh sorry} | I'm {so /very /really /terribly /}sorry{/ about that}. |
      Sorry {about that/for the delay/for the confusion/for being rude/to bother you/I'm late/for the typo/I snapped/to keep you waiting/wrong chat/I didn't mean that} |
      I apologi{s/z}e{/ for that/ for the trouble/ for my mistake/ for shouting} | Please {forgive me/accept my apology/excuse my spelling} |
      That was my {fault/mistake} | I shouldn't have said that | I didn't mean to {be rude/offend you} | Excuse me, my error | I regret saying that
  - act: accept
    after: [yes_no, yes_no, yes_no, start]
    texts: >-
      {yes/yeah/yep/yup/ya/yea/y/yah/yes please/sure/certainly/absolutely/definitely/of course/affirmative/correct/exactly/indeed/agreed/confirmed/true/totally/aye/positive} |
      {Go ahead/Go for it/Do it/Please do/Let's do it/Sure thing/You bet/By all means/Why not/For sure/No problem/No doubt/Without a doubt/Count me in/Deal/Proceed/Hell yes} |
      {That's/That is/It's/You're/You are} {right/correct/exactly right/absolutely right} | {That's/That is} {true/it/a yes/accurate/a fact/the one/for sure/so} |
      Yes, {I do/I am/it is/I have/I would/that's right/that's true/go on/you got it/it did/I want that} | I {agree/do/am/would/confirm/accept/approve/think so/believe so/say yes} |
      {Sounds/Looks} {good/right/fine} | Works for me | I'd {like/love} that | My answer is yes | I'll {say/go with} yes | It {sure/certainly} is | You got it right |
      What you said is {true/right} | I think {that's/you're} right | That would be {correct/great/a yes} | I don't mind | Can't argue with that
  - act: accept
    after: [yes_no]
    texts: "{ok/okay/k/kk/alright/all right/fine/okey dokey/right/uh huh/mhm/ok then/great/perfect/cool/good/please} | Okay. | OK! | 👍 | ✅ | 👌"
  - act: reject
    after: [yes_no, yes_no, yes_no, statement, start]
    texts: >-
      {no/nope/nah/naw/n/nay/no way/never/negative/no thanks/no thank you/not at all/not really/not now/not today/not quite/wrong/false/incorrect/nuh uh/hell no} | 👎 | ❌ |
      {Absolutely/Certainly/Definitely/Of course/Probably/I'd rather/I think/Better/I'm afraid} not | {That's/That is/It's/You're} {wrong/incorrect/not right/not correct/mistaken} |
      {That's/That is} {false/not true/untrue/a no/not it/not what I want/not what I said/not the case/not accurate/a lie/not so} | That isn't {right/true/correct/it} |
      No, {I don't/it isn't/I'm not/I haven't/that's wrong/it didn't/leave it/don't/that's false/not that one} | I {disagree/don't agree/don't think so/refuse/decline/don't want that/say no/do not} |
      {Don't/Do not/Please don't}{/ do that/ bother} | I'll pass | Forget it | Never mind | nvm | Not interested | My answer is no | I'll {say/go with} no | I don't {think/believe} that's {right/true} |
      That would be {wrong/a no/false} | You got it wrong | Not a chance | That doesn't work for me | I changed my mind | It is not
  - act: unsure
    after: [yes_no, yes_no, open, start]
    texts: >-
      {maybe/perhaps/possibly/idk/dunno/not sure/no idea/no clue/unsure/who knows/hard to say/it depends/could be/might be/beats me/undecided/sort of/kind of/hmm/either way} | 🤷 | 🤔 |
      I{'m/ am} {not sure/unsure/not certain/uncertain/undecided/not really sure/torn/on the fence/not positive}{/ about that/ yet/ which} |
      I {don't/do not/really don't} know{/ yet/ the answer/ about that/ for sure/ which one/ what to say/ if it is} | I have no {idea/clue} |
      I can't {decide/say/tell/remember/be sure/make up my mind/say for sure} | I haven't {decided/made up my mind} | I {might/may} | I don't {remember/recall} |
      Maybe{ yes, maybe no/ so/ not/, I'm not sure/ it is/, who knows} | {It/That} {could/might/may} be{/ true/ right/ either/ both} | It could go either way | Yes and no |
      {It's/That's} {possible/a possibility/a maybe/a toss-up/unclear to me/hard to tell} | Let me think{/ about it} | I'll have to {think about it/check} | Either one could be | A bit of both
  - act: acknowledge
    after: [statement]
    texts: >-
      {ok/okay/k/kk/alright/right/i see/got it/gotcha/understood/noted/cool/nice/great/fine/good/oh/ah/aha/mhm/uh huh/oh ok/ah okay/ok cool/oh i see/roger/wow/interesting/lol/haha} |
      Okay. | OK! | 👍 | 👌 | {Makes sense/Good to know/Fair enough/I understand/I get it now/That explains it/Will do/No worries/You're welcome/That's good/Oh nice/Sounds good}
  - act: not_understood
    after: [statement, statement, open, yes_no, start]
    texts: >-
      {what/eh/pardon/sorry/come again/excuse me/say what/wdym/meaning/what now/pardon me/I beg your pardon}? | ? | ?? | ??? | wut | 😕 |
      I {don't/do not/didn't/still don't} {understand/get it/follow/understand that/understand what you mean/get what you're saying} | I'm {lost/confused/not following} | You lost me |
      What {do you mean/does that mean/did you say/did you just say/was that/was that again/are you talking about/were you saying/was the last thing you said/was the question}? |
      {Can you/Could you/Would you/Please} {repeat that/say that again/rephrase that/repeat yourself/say it one more time/explain that again/repeat what you just said/put that more simply/go over that again/clarify/tell me that once more/repeat the question} |
      {Repeat/Repeat that/Say again/Say that again/Once more/One more time/Again/Say it slower/In plain English/Run that by me again}{/ please} |
      {Sorry, /}I {didn't catch that/didn't hear you/missed that/couldn't hear what you said/didn't get that}{/, say it again} | That {makes no sense/doesn't make sense/is confusing/wasn't clear} |
      I {need/would like} you to {repeat that/say it again} | I want to hear {that/it} again | Not sure what you mean | I have no idea what that means | Would you mind repeating it?
  - act: request
    after: [start, statement, yes_no, open]
    texts: >-
      {/Please /Can you /Could you }{book me a flight/cancel my order/reset my password/send me the invoice/change my address/turn off the lights/set an alarm for six/play some jazz/order a pizza/transfer 50 to my savings/call me back/add milk to the list/close my account/remind me tomorrow/tell me a joke/refund me/show me the menu/fix it/block my card/translate this} |
      I {want/need/would like/wanna} to {talk to a person/return these shoes/open an account/pay my bill/upgrade my plan/speak to a manager/unsubscribe/track my parcel/rent a bike} |
      I {need/want/would like} {help/a refund/a new card/a taxi/a large coffee/an appointment} | help | help me | stop | start over | Get me a human | Let's start again | Give me two tickets | Hurry up
  - act: question
    after: [start, statement, yes_no, open]
    texts: >-
      Do you {ship to Canada/sell gift cards/take cash/have it in blue/open on Sundays/speak French/offer discounts}? | Where {is my order/are you based/can I park/do I sign}? |
      {What/How much} {is the fee/does it cost/is my balance/do I owe}? | When {do you close/will it arrive/is the next train}? | Why {is it late/was I charged twice/do you need that}? | Why? | How come? |
      How {do I log in/long does it take/does it work/old are you/big is it/can I pay}? | Who {are you/made you/won the game/do I call}? | Are {you a bot/dogs allowed/there any left}? |
      Is {it free/there a warranty/it going to rain/my data safe}? | Can I {pay later/bring a friend/change it afterwards}? | What {can you do/time is it/is your name/does APR stand for/about tomorrow/do you think of me}? | Which is better?
  - act: question
    after: [start, start, statement]
    texts: >-
      {What's/What is/whats} the {weather in Rome/price of this/status of my claim/capital of Peru/time in Tokyo/return policy/interest rate/best way to get there} |
      {Where's/wheres/When's} {my parcel/the delivery/the next one/my refund} | How {many days do I have/much data is left/do you spell that/far is it} | Does it {come in red/work abroad/need batteries}?
  - act: question
    after: [start, start, statement]
    texts: >-
      {What's/whats/hows/How's} {the weather/the traffic/the forecast/the score/the food there/my order coming along}{/ like today/ now}? |
      {What's/whats} {the time/the date/my balance/on the menu/my limit/the damage/the fee/in stock/the difference/next on my list}?
  - act: inform
    after: [start, statement, yes_no]
    texts: >-
      The {food was cold/driver was rude/room was dirty/wait was too long/price went up/parcel came late}{/ and nobody helped/ again} |
      {I'm/I am} {so /really /very /}{angry/upset/happy/tired/worried/late/new here/bored/hungry/sad}{/ right now/ today} | Your {app/website/service} is {slow/broken/terrible/great}
  - act: inform
    after: [open, open, start, statement]
    texts: >-
      {friday/tomorrow/at 5/two/42/5521/London/the blue one/the second one/large/by card/Sam/AB-1234/sam@example.com/12 High Street/noon/about 30 dollars/just me} |
      My {name is Alex/card was stolen/order hasn't arrived/screen is cracked/internet is down/sister recommended you/bill looks too high/dog is ill} | It {doesn't work/arrived yesterday/keeps crashing/is raining here} |
      I {live in Leeds/forgot my password/was charged twice/like hiking/am a student/already paid/can't log in/moved last month/have two kids/ordered on Monday} | The {app froze/box was empty/link is broken/weather is lovely}
  - act: inform
    after: [start, start, start, statement]
    texts: >-
      {Parking/Visa/Tax/Allergy/Pension/Flu/Warranty/Mortgage/Baggage/Recycling/Passport/Vaccine/Roaming/Payroll/Asthma/Council/Tuition/Broadband} {rules/info/advice/form/rates/policy/options/symptoms/details/problem/update} |
      {invoices/dentist/timetable/insulin/mattress/pricing/tyres/chickenpox/overdraft/lawnmower/headphones/eczema/scholarships/plumbing}
  - act: inform
    after: [how_are_you]
    texts: "{ok/okay/fine/good/great/alright/not bad/tired/so so/pretty good/terrible/could be better} | Okay. | I'm {okay/fine/good/doing well/a bit tired}"

# Messages of two parts: `first` of one act, then `second`. The whole has the second's act, unless the first answers
# the bot's question: a yes or a no must not be lost.
compounds:
  - {first: [greeting, thanks, apology, acknowledge], second: [question, request]}
  - {first: [greeting, apology], second: [inform]}
  - {first: [accept, reject], second: [question]}

emoji:
  - {after: [yes_no], act: accept, emotion: [neutral, joy], emoji: "👍 👌 ✅ ✔ 🆗 💯"}
  - {after: [statement, start], act: acknowledge, emotion: [neutral, joy], emoji: "👍 👌 ✅ ✔ 🆗 💯 🔥 🙂"}
  - {after: [yes_no, statement, start], act: reject, emotion: neutral, emoji: "👎 ❌ 🚫 🙅"}
  - {after: [yes_no, open], act: unsure, emotion: neutral, emoji: "🤷 🤔"}
  - {after: [statement, start], act: acknowledge, emotion: joy, emoji: "😊 😀 😃 😄 😁 😂 🤣 😍 🥰 🥳 🎉 ❤ :) :D"}
  - {after: [statement, start, yes_no], act: inform, emotion: anger, emoji: "😡 🤬 😠 😤 🖕"}
  - {after: [statement, start, yes_no], act: inform, emotion: sadness, emoji: "😢 😭 😞 😔 ☹ 🙁 💔 :("}
  - {after: [statement, start, yes_no], act: inform, emotion: fear, emoji: "😨 😱 😰"}
  - {after: [statement, start, yes_no], act: inform, emotion: disgust, emoji: "🤢 🤮"}
  - {after: [statement, start, yes_no], act: inform, emotion: surprise, emoji: "😮 😲 😯 🤯"}
  - {after: [statement, start, open], act: inform, emotion: neutral, emoji: "🚗 🍕 🏠 📦 ☕ 🐶 ⚽ 🌍"}

emotions:
  anger: >-
    This is {ridiculous/outrageous/unacceptable/infuriating/a joke/bullshit/so annoying/a total scam/a waste of my time}{/!} | I'm {furious/so angry/fed up/sick of this/really annoyed/pissed off/losing my patience}{/ with you} |
    {You are/You're/This bot is} {useless/stupid/an idiot/pathetic/the worst/so dumb} | {Stupid/Useless/Damn} {bot/machine/service} | I hate {this/you/this company} | Stop wasting my time! | Shut up | wtf | 😡 | 🤬 | 😠 |
    How many times do I have to tell you?! | For the third time, fix it! | Worst service ever | Why the hell is it still not here | Just give me my damn money back | You never listen | Are you kidding me, again?!
  sadness: I'm {so sad/heartbroken/really disappointed/feeling down/miserable/so lonely} | That's {a shame/a pity/so disappointing} | My cat died | I feel like crying | 😢 | 😭 | 😞 | :(
  fear: I'm {scared/afraid/terrified/really worried/so anxious/panicking/nervous}{/ that I lost it all/ about this/ someone has my card} | That's {frightening/scary} | 😨 | 😱
  disgust: "{Ew/Yuck/Ugh}, {gross/that's nasty} | {That's/It smells/The room was} {disgusting/revolting/vile/gross} | It makes me sick | 🤢 | 🤮"
  surprise: "{Wow/Whoa/OMG}, {really?/I didn't expect that/already?} | I can't believe it! | What a surprise | I'm {shocked/amazed/stunned} | 😮 | 😲"
  joy: I'm {so happy/delighted/thrilled/so excited} | I love {it/this} | {That's/This is} {wonderful/awesome/fantastic/brilliant}! | Yay! | Woohoo | 😍 | 🎉 | 😀 | ❤
