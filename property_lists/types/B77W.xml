<?xml version="1.0" encoding="UTF-8"?>
<!-- Boeing 777-300ER. See docs/reference/types.md. -->
<PropertyList>
  <name>B77W</name>
  <also>B773</also>
  <model>AI/Aircraft/777/77W-ANA.xml</model>
  <model-origin>
    <forward-m>-0.30</forward-m>
    <up-m>0.06</up-m>
  </model-origin>
  <length-m>73.82</length-m>
  <span-m>64.80</span-m>
  <nose-gear-forward-m>31.02</nose-gear-forward-m>
  <main-gear-forward-m>-0.28</main-gear-forward-m>
  <gear-track-m>10.97</gear-track-m>
  <door>
    <forward-m>30.20</forward-m>
    <right-m>-2.80</right-m>
    <up-m>4.89</up-m>
  </door>
  <more-door>
    <forward-m>19.88</forward-m>
    <right-m>-3.03</right-m>
    <up-m>4.98</up-m>
  </more-door>
  <inlet>
    <forward-m>11.35</forward-m>
    <right-m>-11.59</right-m>
    <up-m>4.84</up-m>
  </inlet>
  <wing-tip> <forward-m>-11.45</forward-m> <right-m>32.27</right-m> <up-m>7.86</up-m> </wing-tip>
  <tail-cone> <forward-m>-19.50</forward-m> <up-m>3.05</up-m> </tail-cone>
  <roof-m>3.14</roof-m> <belly-m>2.33</belly-m>
  <min-speed-kt>136</min-speed-kt>
  <approach-speed-kt>149</approach-speed-kt>
  <cruise-speed-kt>482</cruise-speed-kt>
  <max-speed-kt>510</max-speed-kt>
  <acceleration-mps2>0.8</acceleration-mps2>
  <deceleration-mps2>0.9</deceleration-mps2>
  <climb-fpm>2500</climb-fpm>
  <descent-fpm>2500</descent-fpm>
  <ceiling-ft>43000</ceiling-ft>
  <max-bank-deg>25</max-bank-deg>
  <roll-deg-per-s>6</roll-deg-per-s>
  <runway-acceleration-mps2>1.8</runway-acceleration-mps2>
  <indicated-speed-kt>319</indicated-speed-kt>
  <cruise-climb-fpm>1680</cruise-climb-fpm>
  <cruise-altitude-ft>34000</cruise-altitude-ft>
  <endurance-h>15</endurance-h>
  <gear-below-kt>170</gear-below-kt>
  <hit-points>300</hit-points>
</PropertyList>
