# Model-written and model-labelled. `passage` is the heading that answers the mail, and a right draft matches `fact`.
# These were in view while the prompt was written.
- {from: Ana Silva, subject: Delivery to Portugal, passage: Delivery times, fact: '5 ?(to|-|–|and) ?7|five to seven',
   text: "Hello,\n\nI live in Lisbon, so in the EU but not Germany. How many days does delivery take?\n\nThanks,\nAna"}
- {from: Ben Okafor, subject: Free shipping?, passage: Shipping costs, fact: '\b45\b',
   text: "Hi there, how much do I have to order to get free shipping? Cheers, Ben"}
- {from: Chloe Martin, subject: Can I pause my subscription?, passage: Pausing, fact: '(3|three) months',
   text: "I'm travelling for a while this spring. For how long can I pause my subscription?\n\nChloe"}
- {from: Dev Patel, subject: Grinder arrived broken, passage: Damaged parcels, fact: 'photo',
   text: "The box was crushed and the hopper of the grinder is broken. What should I do now?\n\nDev Patel\nSent from my iPhone"}
- {from: Rex Sterling, subject: Quick call next week?,
   text: "Our platform triples revenue for brands like yours. Do you have 15 minutes on Tuesday?\n\nRex Sterling, GrowthRocket"}
- {from: Emma Larsen, subject: Amex, passage: Payment methods, fact: 'PayPal|Mastercard',
   text: "My American Express card was declined at checkout. Which payment methods can I use instead?"}
- {from: Felix Braun, subject: Invoice for my accountant, passage: Invoices, fact: 'Order History',
   text: "Good morning,\n\nmy accountant needs a VAT invoice for order 20417. Where do I get it?\n\nKind regards\nFelix Braun\nBraun Architekten GmbH"}
- {from: Grace Kim, subject: fridge or not, passage: Storing coffee, fact: 'cupboard|cool,? (and )?dark',
   text: "my flatmate keeps putting the beans in the fridge. where should we actually store them?"}
- {from: Hugo Moreau, subject: Warranty on grinder, passage: Warranty, fact: '(5|five)[ -]year',
   text: "Dear Acme,\n\nI am thinking of buying your hand grinder. How long is the warranty?\n\nHugo"}
- {from: Ines Costa, subject: Locked out, passage: Forgotten password, fact: 'acme\.test/reset',
   text: "I have forgotten my password and can't log in. Help please!"}
- {from: Jon Weber, subject: Charged twice. Lawyer next,
   text: "You have taken 89 EUR from my card twice and ignored two mails. If I do not hear from a manager today, my lawyer will write to you."}
- {from: Karin Holm, subject: Returning a kettle, passage: Returning equipment, fact: '30 days|acme\.test/returns',
   text: "Hi,\n\nI bought a kettle last week, and then got the same one for my birthday. It's unused. Can I return it, and how?\n\nKarin"}
- {from: Luca Ricci, subject: Where is my refund, passage: When a refund arrives, fact: '(8|eight) (working|business) days',
   text: "My return reached you yesterday according to the tracking. How long until the refund is on my card?"}
- {from: Mia Novak, subject: Decaf, passage: Decaf, fact: 'Swiss Water',
   text: "Hello! I'm pregnant and avoiding chemicals. How is your decaf decaffeinated?\n\nBest, Mia"}
- {from: Noah Jensen, subject: Need it by tomorrow, passage: Express delivery, fact: '\b12\b|11:00',
   text: "It's a present and I've left it late. Is there an express option, and what does it cost?"}
- {from: Olga Petrova, subject: Coffee for our office, passage: Wholesale, fact: 'trade@acme\.test|10 ?kg',
   text: "We are an office of 80 people and drink a lot of coffee. Do you offer wholesale prices, and whom should I talk to?\n\nOlga Petrova\nOffice Manager, Nordlicht AG"}
- {from: Paul Adams, subject: Job in the roastery,
   text: "Hello, I have three years of experience as a barista and would love to learn roasting. Are you hiring?"}
- {from: Quinn Murphy, subject: Cancel subscription, passage: Cancelling, fact: '48 hours|My Account',
   text: "I've got more coffee than I can drink. How do I cancel my subscription, and is there a deadline?"}
- {from: Rosa Diaz, subject: Gift card still good?, passage: Gift cards, fact: '(3|three) years',
   text: "I found one of your gift cards in a drawer. It's from last Christmas. How long are they valid?"}
- {from: Sam Turner, subject: French press ratio, passage: Brewing with a French press, fact: '60 ?g',
   text: "Just got the Huila. How much coffee should I use in a French press?\n\n--\nSam Turner\n+44 7700 900123"}
- {from: Tina Vogel, subject: Visit, passage: Visiting the roastery, fact: 'Saturday',
   text: "We'll be in Hamburg next month. On which day can we visit the roastery?"}
- {from: Umar Khan, subject: No tracking link, passage: Tracking, fact: 'spam',
   text: "I ordered on Monday and still haven't got a tracking link. Where can I find it?"}
- {from: Vera Lind, subject: Is the Huila organic?,
   text: "Is the Huila certified organic, and by which body? I could not find it on the bag."}
- {from: Will Scott, subject: Student, passage: Student discount, fact: 'CAMPUS10',
   text: "hey, is there a discount for students? thx"}
- {from: Xenia Roth, subject: Limescale, passage: Descaling a kettle, fact: 'citric',
   text: "Our water is very hard and the kettle is full of white flakes. What should I use to descale it?\n\nRegards,\nXenia Roth"}
- {from: Yusuf Demir, subject: Wrong address!!, passage: Changing an order, fact: '(2|two) hours|My Account',
   text: "I placed order 20533 ten minutes ago with my old address. Can I still change it?"}
- {from: Zoe Clarke, subject: Subscription price, passage: Discount, fact: '15 ?(%|percent)',
   text: "How much would I save per bag as a subscriber, compared with ordering as I go?"}
- {from: Adam Nowak, subject: Wasn't home, passage: Missed deliveries, fact: 'post office|(7|seven) days',
   text: "The courier came while I was at work and nobody was home. What happens to my parcel now?"}
- {from: Bea Fischer, subject: Thank you,
   text: "The replacement came today and works perfectly. No need to answer, just wanted to say thanks!"}
- {from: Carl Berg, subject: Roast day, passage: Roasting days, fact: 'Monday.{0,20}Thursday',
   text: "I like my beans as fresh as possible. On which days do you roast?"}
- {from: Dana Levi, subject: Didn't like it, passage: Returning coffee, fact: 'voucher',
   text: "Hi,\n\nI opened the Sidamo and it's far too fruity for me. Can I return the coffee or get something back?\n\nDana"}
- {from: Erik Dahl, subject: Cleaning, passage: Cleaning a grinder, fact: 'brush',
   text: "How do I clean the grinder? The burrs look oily."}
- {from: Fiona Reid, subject: Empty bags, passage: Packaging, fact: 'valve|yellow bin',
   text: "I have a pile of your empty bags. Are they recyclable, and how do I dispose of them?"}
- {from: Georg Maier, subject: Nut allergy,
   text: "My son has a severe nut allergy. Are any nuts handled in the building where your coffee is packed?"}
- {from: Hana Sato, subject: Too often, passage: How often, fact: '\b(4|6|four|six)[ -]weeks?|My Account',
   text: "A bag every fortnight is too much for me. Can my subscription be delivered less often?"}
- {from: Ivan Horvat, subject: Postage, passage: Shipping costs, fact: '4[.,]90',
   text: "I only want one bag. What does shipping cost on a small order?"}
- {from: Julia Stein, subject: Two questions about my first order, passage: Delivery times, fact: '2 ?(to|-|–|and) ?3|two to three',
   text: "Dear team,\n\nA friend served your espresso at dinner last week, and I have not stopped thinking about it. I have just placed my first order, to Munich in Germany. We have guests at the weekend, so I wonder how many days the delivery will take.\n\nWarm wishes,\nJulia Stein"}
- {from: Kofi Mensah, subject: Shipping to Canada, passage: Countries, fact: "(not|n't|unable to|cannot).{0,30}(ship|deliver).{0,40}Canada",
   text: "I'm moving to Toronto. Do you ship to Canada?"}
- {from: Lena Wolf, subject: Delete my data,
   text: "Under Article 17 GDPR I ask you to erase all personal data that you hold about me, and to confirm this in writing."}
- {from: Marco Bianchi, subject: Gift card amounts, passage: Gift cards, fact: '25.{0,30}50.{0,30}100',
   text: "I'd like to give my sister a gift card. Which amounts can I choose from?"}
