# Model-written messages whose emotion is not that of their words. For training only; the notation is chat_examples.yml's.
# <name> stands for any one example of that list in `parts`.

parts:
  praise: >-
    {Oh /Well /Just /Wow, /Ah, ///}{great/wonderful/fantastic/brilliant/perfect/lovely/awesome/amazing/excellent/marvellous/super/nice/terrific} | {Great/Nice/Good/Excellent/Amazing} {job/work/service} |
    Thanks {a lot/so much/a bunch} | Thank you so much | Well done | Bravo | I love it | Love that | Yay | How {nice/lovely/delightful} | What a {treat/joy/pleasure} | Just what I {needed/wanted} | Lucky me | So happy | Best day ever | Impressive
  mishap: >-
    {another/yet another/one more} {delay/error/fee/form to fill in/price rise/outage/broken link/cancelled train/useless answer} | the {app/site/payment/printer/login/update} {crashed/failed/froze/broke/is down}{/ again/ as usual} |
    {my/the} {parcel/order/luggage/refund/booking/ticket} {is lost/went missing/is late/got cancelled/has vanished/went to the wrong house}{/ again} | you {charged me twice/lost my file/sent the wrong size/hung up on me/ignored my question/deleted my data/cancelled the wrong one/broke it} |
    now {nothing works/I'm locked out/I've missed my flight/I have to start over/it won't even turn on/I owe even more/I get to wait all day} | {only /}{two hours/45 minutes/three weeks/ten days} {on hold/of waiting/without internet/and no reply/late} |
    it {arrived in pieces/broke after one day/still doesn't work/leaks everywhere/came cold} | {still no/no sign of a/not even a} {refund/reply/engineer/driver/apology} | the same {wrong answer/error/script} again | I get to explain it all {again/a fourth time} | nobody {showed up/called back/answers}
  luck: >-
    {my/the} {parcel/order/refund/ticket/replacement/new card} {arrived/came early/is here/came through/was on time}{/ today/ already} | the {app/site/payment/printer/login/update} {works/is working/went through/is back}{/ now/ again} |
    you {fixed it/found my file/saved my day/sorted it out/answered my question/were so quick/made that easy} | now {it all works/I can log in/I can relax/I'll make my flight} | that {was fast/was easy/solved it/is cheaper than I thought/helps a lot} |
    it {fits perfectly/looks beautiful/works again/only took a minute} | {no fee/free delivery/a discount/an upgrade/no more errors/no waiting} | see you on {Monday/the day} | I got {the job/my money back/a seat}
  suffering: >-
    {waiting on hold for an hour/being charged twice/repeating myself/getting the wrong order/being ignored/talking to a machine that can't read/paying for nothing/losing my booking/wasting my afternoon/being sent in circles/resetting my password every day/cancelling without telling me}
  fact: >-
    I {lost the receipt/don't have the number/can't remember my login/missed the appointment/left it at home/can't make it on Monday/typed the wrong date/have to cancel/need a later slot/have mislaid my card/don't know the code/forgot my username/forgot to bring it/ordered the wrong size/won't be in} |
    {that's the wrong address/it's too small/the link has expired/we'll be late/my plans have changed/there's been a mix-up/the card has run out/that date is taken/she is away}
  history: >-
    This is the {second/third/fourth/fifth} time {I've asked/I'm writing/I've called/this has happened/I've had to explain} | I've {been waiting/been on hold/been chasing this/had no service} for {an hour/two weeks/days/a month/ages} |
    I {already/just} {told you/gave you that/said that/answered that}{/ twice} | I've {asked/called/written/tried} {three/four/five/so many} times | You {keep asking the same thing/keep sending me in circles/aren't listening/promised it last week/said that yesterday} |
    {Nobody/No one} {ever answers/has got back to me/seems to care/can give me a straight answer} | Every {single time/week} it's the same | We're going round in circles
  demand: >-
    {and still nothing/and nothing has happened/and I've had enough/and it's still not fixed/sort it out/just fix it/get me a real person/I want a manager now/how hard can it be?/do your job/I'm taking my business elsewhere/I'm done with you/what is wrong with you?/not good enough/I will be filing a complaint/enough is enough/seriously?/come on}

groups:
  - emotion: anger  # sarcasm
    share: 3
    texts: >-
      <praise>{,/./!} <mishap> | <praise>{,/./!} <mishap> | <praise>, <mishap>. <praise>. | <mishap>{,/.} <praise> | <mishap> {🙄/👏/🙃} | <praise> 🙄 |
      {I just love/I love/I really enjoy/Nothing better than/Nothing beats/Gotta love/So much fun/Always a pleasure/Because who doesn't love} <suffering> | {Thanks/Thank you/Thanks a lot/Cheers/Congratulations} for {nothing/wasting my time/ignoring me/ruining my weekend/losing my order/charging me twice/the useless answer/keeping me waiting} |
      {So glad/I'm thrilled/Love how/Good to see/Nice to know/Delighted} <mishap> | {Wow/Gee/Oh}, {so helpful/you're a genius/what a big help/top-notch service}{. Not./, <mishap>} | {Yeah right/Sure}, because that {worked so well/went so well} last time
  - emotion: joy  # the same words, meant
    share: 2
    texts: <praise>{,/./!} <luck> | <luck>{,/.} <praise> | {So glad/I'm thrilled/Love how/Good to see/Delighted} <luck> | <luck> {😊/🎉/👏}
  - emotion: anger  # frustration with no angry word
    share: 2
    texts: >-
      <history>{,/.} <demand> | <history> | <mishap>{,/.} <demand> | <mishap>. <history> | I'm {tired of/sick of/fed up with/done with/so frustrated with} <suffering> |
      {Why is this so hard/How is this still not fixed/Is anyone actually reading this/Do you even understand me/What am I paying you for/How much longer do I have to wait/Can you not read}{?/??/?!} |
      This is {getting silly/going nowhere/so frustrating/beyond a joke/not acceptable/taking forever/hopeless/pointless/absurd} | {Ugh/Argh/For goodness' sake/Oh come on/Unbelievable/ffs}{/, <mishap>}
  - emotion: neutral  # idioms
    share: 2
    act: [inform, request, reject]
    texts: >-
      {I'm afraid/I am afraid/im afraid/I'm afraid that/I fear} <fact> | <fact>, I'm afraid | {Unfortunately/Sadly/I hate to say it, but/Funnily enough/To be honest/Believe it or not,} <fact> | <fact> |
      I'd {hate to miss the delivery/love to know the price/kill for a coffee} | I'm dying to know the result | No {worries/fear}, <fact>
  - emotion: neutral  # a plain report of a fault
    act: [inform, request]
    texts: >-
      {Hi, /Hello, /I think /It seems /Just to let you know, /}{my/the} {parcel/order/refund/card/invoice/app/login/router} {is late/hasn't arrived/isn't working/is missing/shows an error/was declined/needs replacing}{/, can you check?/. Could you help?/ today} |
      This is {my first order/the second item/the third address on the list} | I've been {a customer/with you/living here} for {two weeks/years/a month}
  - emotion: neutral  # a feeling denied
    texts: >-
      {I'm not/I am not/I wasn't/im not/I'm really not/Don't worry, I'm not/I'm no longer/Nobody is} {mad/upset/annoyed/furious/cross/scared/worried/afraid/unhappy/disappointed/surprised/depressed/complaining}{/ at all/ about it/ with you/, just asking/, just curious/ any more} |
      {It's/That's} not {terrible/a disaster/scary/a problem/so bad/annoying/awful} | I don't {hate it/feel bad/mind}
  - emotion: [sadness, anger]  # and a good one denied
    texts: >-
      {I'm not/I am not/im not/I'm really not/I'm far from/I'm not at all} {happy/pleased/satisfied/impressed/thrilled/glad/amused}{/ with this/ about it/ with the service/ today} |
      {Not/Not so/Not too/Not very/Not feeling/Not doing} {good/well/happy/nice/brilliant/wonderful}{/ today/ at all/, to be honest} | I {don't/didn't} {love/enjoy} {it/this}
  - emotion: fear  # fear that is meant
    texts: >-
      I'm {really afraid/so afraid/scared/worried/frightened/terrified/anxious} {that someone has my password/I'll lose my home/my money is gone/it might catch fire/I've been hacked/something bad has happened} | I'm afraid {of flying/of the dark/for my safety/to open it/of losing everything}
