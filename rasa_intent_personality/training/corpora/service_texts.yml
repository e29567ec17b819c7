# Model-written texts of customer service, for the encoder alone. The notation is chat_examples.yml's.

# Each entry is one intent. Neighbours share their words and differ in what is asked.
intents:
  track: where is my {order/parcel/package/stuff} | {track/trace} my {order/shipment} | has it {shipped/been dispatched/left the warehouse} | {order/delivery} status | any update on what I bought
  late: my {order/parcel} is {late/overdue/delayed} | it should have come {yesterday/on Monday} | {still waiting for/haven't received} the goods | why is delivery taking so long
  delivery_time: how {long does shipping take/fast do you deliver/many days for delivery} | if I buy today when would it come | {usual/estimated} shipping time
  delivery_area: do you {ship/deliver} to {Norway/my area/islands/this postcode} | which {countries/cities} do you cover | is my town served
  delivery_cost: how much is {shipping/postage} | is delivery free | {courier/shipping} {charges/fee} | do I pay extra to have it sent
  cancel_order: "{cancel/stop/call off} my {order/purchase} | I ordered by mistake | I no longer want what I bought | order cancellation"
  edit_order: "{change/edit/amend} my order | add one more item to what I bought | I picked the wrong {colour/quantity}, can it be altered"
  send_back: I want to {return/send back} {this/the shoes} | how do returns work | return {label/policy} | can you collect it again
  exchange: "{swap/exchange} it for {a bigger one/another colour} | it doesn't fit, can I get another | replacement in a different size"
  ask_refund: I want {my money back/a refund/to be reimbursed} | please refund {me/this} | how do I claim the cost back
  refund_late: "{where is/still no sign of} my refund | you said I'd be repaid but nothing came | when will the money be returned | refund status"
  damaged: it {arrived/came} {broken/cracked/dented/torn} | the {box was crushed/bottle leaked} | {faulty/defective} product received
  wrong_item: you sent {the wrong thing/something else} | this isn't what I ordered | I asked for blue and got red
  part_missing: "{one item/a part/the charger} is missing from the box | I only got half of my order | incomplete delivery"
  stock: is {it/this model} {in stock/available} | when will you {restock/have more} | it says sold out | notify me when it's back
  price: how much {is it/does this cost} | {price/cost/rate} {list/please/of this one} | what do you charge for it
  discount: any {deals/offers/discounts/promotions} {today/running} | is there a {sale/student price} | can I get it cheaper
  voucher_fails: my {voucher/promo code/coupon} {doesn't work/is rejected/says invalid} | the discount wasn't applied
  recommend: which one {should I get/do you suggest/is best for a beginner} | help me choose | recommend something for {my dad/running/dry skin}
  compare: what's the difference between {these two/basic and pro} | compare the models | is this one better than that
  dimensions: what sizes {are there/do you have} | how {big/wide/heavy} is it | {size chart/measurements}
  material: what is it made {of/from} | {ingredients/materials} used | does it contain {nuts/latex/wool}
  guarantee: how long is the {warranty/guarantee} | am I covered if it breaks | warranty {terms/period}
  ways_to_pay: how can I pay | do you {take/accept} {PayPal/cheques/Amex/cash} | payment {methods/options}
  pay_later: can I {pay monthly/spread the cost/pay in parts} | do you offer {finance/instalments} | buy now pay later
  payment_fails: my payment {failed/was refused/won't go through} | error at checkout | it won't let me pay
  overcharged: "{my bill is too high/I was billed more than agreed} | what is this extra {amount/line} on my bill | you took too much"
  invoice: send me {an invoice/a receipt/a copy of the bill} | where can I download my {invoice/bills} | I need proof of purchase
  due: when is my {bill/next payment} due | what's the deadline to pay | billing date
  sign_up: "{create/open/register} an account | how do I {join/sign up} | I want to become a member"
  cannot_log_in: I can't {log in/sign in/get into my account} | login {fails/error/not working} | I'm locked out
  password: I {forgot/lost} my password | {reset/recover} password | send me a link to set a new password
  no_code: the {code/text/confirmation email} {never came/isn't arriving} | resend the code | I got no SMS
  hacked: someone {got into/is using} my account | I think I've been hacked | there's a login that wasn't me
  leave: "{delete/remove} my {account/profile} | erase my data | I want my account gone"
  address: "{update/change} my address | I've moved house | send it somewhere else"
  contact_details: "{update/change} my {email/phone number} | I have a new mobile number | my name is misspelt on the profile"
  upgrade: "{upgrade/move up} my plan | I want {more data/the premium tier/a faster line} | switch to a bigger package"
  downgrade: "{downgrade/reduce} my plan | I want a {cheaper/smaller} package | go back to basic"
  end_plan: "{end/terminate/cancel} my {subscription/contract/membership} | I'm leaving for another provider | stop renewing"
  pause_plan: "{pause/suspend} my {subscription/membership} for a month | can I take a break | put my plan on hold"
  mailing: stop {emailing/texting} me | unsubscribe from the newsletter | too many notifications
  outage: my {internet/line/power/signal} is {down/out/dead} | no connection at all | is there an outage
  slow: "{the internet/my connection/the site} is {slow/crawling/laggy} | videos keep buffering | poor speed"
  app_fault: the app {crashes/freezes/won't open} | blank screen after the update | I found a bug
  set_up: how do I {install/set up/assemble} it | {setup guide/instructions/manual} | getting started
  make_visit: "{make/arrange/schedule} an appointment | can I see {a doctor/someone} this week | I need a slot"
  move_visit: "{move/reschedule/postpone} my appointment | can I come another day instead | I need a later slot than the one I have"
  drop_visit: "{cancel/call off} my appointment | I won't be coming | free up my slot"
  hours: when {are you open/do you close} | opening {hours/times} | are you open on {Sunday/holidays}
  branch: where is your {nearest shop/office/branch} | do you have a store in {Leeds/town} | can I see it in person
  agent: "{talk/speak} to {a human/an agent/someone real} | connect me to support | live chat please"
  call_back: "{call/ring/phone} me {back/later} | can somebody give me a call | request a callback"
  complain: I want to {complain/make a complaint} | your staff were rude | where do I report bad service
  new_claim: "{make/file/start} a claim | I had an accident and need to claim | report storm damage"
  claim_status: "{what's happening with/any news on} my claim | has my claim been approved | claim progress"
  cover: does my policy cover {flooding/dental/theft} | am I insured abroad | what's included in my cover
  baggage: how {many bags/much luggage} can I take | baggage allowance | is a cabin bag included
  lost_bag: my {suitcase/bag} {didn't arrive/is lost} | report missing luggage | I left my coat on the train
  eligible: "{am I eligible/do I qualify/who can apply} | is there a minimum age | what are the requirements"
  papers: what {documents/papers/ID} do I need | what should I bring | is a passport enough
  privacy: "{what do you do with/who sees/do you sell} my data | is my information safe | privacy policy"
  jobs: are you hiring | {job openings/careers/internships} | I'd like to work for you

# Each pair says opposite things. The two sides have the same choices, in the same order.
opposites:
  - ["{I want/I need/I'd like/I asked for} {a refund/the upgrade/a new one/insurance/to pay now/an agent}", "{I don't want/I don't need/I wouldn't like/I never asked for} {a refund/the upgrade/a new one/insurance/to pay now/an agent}"]
  - ["{I'm/I am/I feel/feeling/I was} {happy/fine/well/good/upset/worried/satisfied/ready/sure/interested/mad/unhappy}", "{I'm not/I am not/I don't feel/not feeling/I wasn't} {happy/fine/well/good/upset/worried/satisfied/ready/sure/interested/mad/unhappy}"]
  - ["{/so /very /that's /it's }{good/bad/nice/okay/right/helpful/true/correct/terrible/brilliant}", "{not /not so /not very /that's not /it isn't }{good/bad/nice/okay/right/helpful/true/correct/terrible/brilliant}"]
  - ["{it/the app/the code/the link} {works/arrived/helped/is working/went through}", "{it/the app/the code/the link} {doesn't work/never arrived/didn't help/is not working/didn't go through}"]
  - ["I {agree/accept/approve/allow it/like it/understand/want that/give permission}", "I {don't agree/do not accept/don't approve/won't allow it/don't like it/don't understand/don't want that/don't give permission}"]
  - ["{lock/block/enable/activate/turn on/start/open/add/increase} {my account/the alerts/roaming/the limit/the door}", "{unlock/unblock/disable/deactivate/turn off/stop/close/remove/decrease} {my account/the alerts/roaming/the limit/the door}"]
  - ["{yes/yeah/yep/sure/ok/yes please/✅/👌/😀/😍}", "{no/nah/nope/no way/never/no thanks/❌/🚫/😠/😢}"]
