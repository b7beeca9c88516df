"""GR1 sails to the nearest job, however small it is.

One small ship lies six steps to the left, and three larger ones seven or eight to the right.
While the boat goes left and comes back, each of the three loses someone at every step.
"""

answer = "15,3;100;1,7;1,13;1,1,15,0,14,30,1,14,30,2,14,30;"
