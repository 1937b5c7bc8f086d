<?xml version="1.0" encoding="UTF-8"?>
<!-- Boeing 777-200LR. See docs/reference/types.md. -->
<PropertyList>
  <name>B77L</name>
  <also>B772</also>
  <model>AI/Aircraft/777/77L-Delta.xml</model>
  <model-origin>
    <forward-m>-0.02</forward-m>
    <up-m>0.06</up-m>
  </model-origin>
  <length-m>63.68</length-m>
  <span-m>64.80</span-m>
  <nose-gear-forward-m>25.93</nose-gear-forward-m>
  <main-gear-forward-m>0.01</main-gear-forward-m>
  <gear-track-m>10.97</gear-track-m>
  <door>
    <forward-m>25.11</forward-m>
    <right-m>-2.79</right-m>
    <up-m>4.72</up-m>
  </door>
  <more-door>
    <forward-m>14.76</forward-m>
    <right-m>-3.02</right-m>
    <up-m>4.90</up-m>
  </more-door>
  <inlet>
    <forward-m>11.65</forward-m>
    <right-m>-11.59</right-m>
    <up-m>4.80</up-m>
  </inlet>
  <wing-tip> <forward-m>-11.13</forward-m> <right-m>32.27</right-m> <up-m>7.91</up-m> </wing-tip>
  <tail-cone> <forward-m>-14.46</forward-m> <up-m>3.06</up-m> </tail-cone>
  <roof-m>3.14</roof-m> <belly-m>2.33</belly-m>
  <min-speed-kt>128</min-speed-kt>
  <approach-speed-kt>140</approach-speed-kt>
  <cruise-speed-kt>482</cruise-speed-kt>
  <max-speed-kt>510</max-speed-kt>
  <acceleration-mps2>0.9</acceleration-mps2>
  <deceleration-mps2>0.9</deceleration-mps2>
  <climb-fpm>2800</climb-fpm>
  <descent-fpm>2500</descent-fpm>
  <ceiling-ft>43000</ceiling-ft>
  <max-bank-deg>25</max-bank-deg>
  <roll-deg-per-s>6</roll-deg-per-s>
  <runway-acceleration-mps2>1.9</runway-acceleration-mps2>
  <indicated-speed-kt>319</indicated-speed-kt>
  <cruise-climb-fpm>1680</cruise-climb-fpm>
  <cruise-altitude-ft>34000</cruise-altitude-ft>
  <endurance-h>18</endurance-h>
  <gear-below-kt>150</gear-below-kt>
  <hit-points>250</hit-points>
</PropertyList>
