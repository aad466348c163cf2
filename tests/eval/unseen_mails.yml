# Model-written and model-labelled, like mails.yml, but after the prompt was final.
- {from: Nadia Haddad, subject: Scales stopped working, passage: Warranty, fact: '(2|two)[ -]year',
   text: "Good afternoon,\n\nThe scales I bought from you 14 months ago no longer switch on. Are they still under warranty?\n\nNadia Haddad"}
- {from: Oskar Lund, subject: Norway, passage: Countries, fact: 'we (do |can |currently )?(ship|deliver).{0,40}Norway',
   text: "Hei! I couldn't find my country in the list. Which countries do you ship to? I'm in Bergen."}
- {from: Priya Nair, subject: Reset link expired, passage: Forgotten password, fact: '60 minutes|acme\.test/reset',
   text: "I asked for a password link last night and clicked it this morning, but it says it has expired. How long does it work?"}
- {from: Rolf Keller, subject: Press enquiry,
   text: "I write for a regional paper and am working on a piece about coffee prices. Could your founder give me a comment by Friday?"}
- {from: Sofia Greco, subject: steeping time, passage: Brewing with a French press, fact: '(4|four) minutes',
   text: "my french press coffee always comes out bitter. how long should it steep?\n\nsofia"}
- {from: Tom Bakker, subject: Fee for cancelling?, passage: Cancelling, fact: 'no (cancellation )?fee|not? .{0,20}charge',
   text: "Before I sign up for a subscription: is there a fee if I cancel after the first month?\n\nThanks, Tom"}
- {from: Ulla Virtanen, subject: Old beans, passage: Storing coffee, fact: '(6|six) weeks',
   text: "Hello,\n\nI found an unopened bag at the back of the shelf. For how long after roasting do the beans taste best?\n\nUlla"}
- {from: Victor Dumas, subject: Return label, passage: Returning equipment, fact: 'acme\.test/returns',
   text: "I ordered the wrong grinder and have not used it. Where do I get a label to send it back?"}
- {from: Wendy Cole, subject: Parcel soaked, passage: Damaged parcels, fact: 'photo|replacement',
   text: "Our parcel was left in the rain and arrived damaged, with two bags split open. Pretty disappointing. What can you do?\n\nWendy\n\nSent from Outlook for Android"}
- {from: Yara Mansour, subject: Capsules,
   text: "Do you plan to sell capsules that fit a Nespresso machine?"}
- {from: Zeno Frei, subject: Cut-off for express, passage: Express delivery, fact: '11(:00| ?am| o)',
   text: "By what time do I have to order for express delivery to arrive the next day?"}
- {from: Alice Byrne, subject: Vinegar?, passage: Descaling a kettle, fact: 'citric|seal',
   text: "My mother swears by vinegar for her kettle. Is it all right to use it in yours?\n\nBest wishes,\nAlice"}
- {from: Bruno Sousa, subject: Direct debit, passage: Payment methods, fact: 'SEPA',
   text: "I don't own a credit card. Can I pay straight from my bank account?"}
- {from: Clara Engel, subject: Cafe opening in March, passage: Wholesale, fact: 'trade@acme\.test|10 ?kg',
   text: "Dear Acme team,\n\nMy partner and I are opening a small cafe in Bremen, and we would love to serve your espresso. What is the minimum for wholesale prices?\n\nClara Engel\nKleine Pause"}
- {from: Dmitri Volkov, subject: Burnt my hand,
   text: "The handle of your kettle came off while I was pouring and I scalded my hand. I have been to the doctor. I want to speak to someone responsible."}
- {from: Elif Kaya, subject: Name of the decaf, passage: Decaf, fact: 'Luna',
   text: "A friend had a lovely decaf from you but has thrown the bag away. What is it called?"}
- {from: Frank Olsen, subject: Cancel order 20761, passage: Changing an order, fact: '(2|two) hours|My Account',
   text: "I clicked twice and think I have just ordered the same thing again. How do I cancel an order?"}
- {from: Greta Ahl, subject: Address of the roastery, passage: Visiting the roastery, fact: 'Hafenstra',
   text: "I'd like to come by on Saturday. What is the address of the roastery?\n\nGreta"}
- {from: Henry Shaw, subject: Which courier, passage: Tracking, fact: 'DHL',
   text: "Our building only accepts some couriers. Who delivers your parcels, and will I get tracking?"}
- {from: Iris Maas, subject: Holiday, passage: Pausing, fact: 'My Account',
   text: "We're away in February. Where on the website do I pause the subscription?\n\nGroetjes, Iris"}
