<?xml version="1.0" encoding="UTF-8"?>
<!-- Embraer 170. See docs/reference/types.md. -->
<PropertyList>
  <name>E170</name>
  <model>AI/Aircraft/E70/ERJ170-BritishAirways.xml</model>
  <model-origin>
    <forward-m>0.26</forward-m>
    <up-m>0.05</up-m>
  </model-origin>
  <length-m>29.84</length-m>
  <span-m>25.92</span-m>
  <nose-gear-forward-m>10.89</nose-gear-forward-m>
  <main-gear-forward-m>0.26</main-gear-forward-m>
  <gear-track-m>5.18</gear-track-m>
  <door>
    <forward-m>9.77</forward-m>
    <right-m>-1.41</right-m>
    <up-m>2.76</up-m>
  </door>
  <wing-tip> <forward-m>-1.90</forward-m> <right-m>12.46</right-m> <up-m>3.29</up-m> </wing-tip>
  <tail-cone> <forward-m>-5.13</forward-m> <up-m>1.67</up-m> </tail-cone>
  <roof-m>1.68</roof-m> <belly-m>1.15</belly-m>
  <min-speed-kt>112</min-speed-kt>
  <approach-speed-kt>124</approach-speed-kt>
  <cruise-speed-kt>430</cruise-speed-kt>
  <max-speed-kt>470</max-speed-kt>
  <acceleration-mps2>1.0</acceleration-mps2>
  <deceleration-mps2>1.0</deceleration-mps2>
  <climb-fpm>3000</climb-fpm>
  <descent-fpm>2500</descent-fpm>
  <ceiling-ft>41000</ceiling-ft>
  <max-bank-deg>25</max-bank-deg>
  <roll-deg-per-s>9</roll-deg-per-s>
  <runway-acceleration-mps2>2.2</runway-acceleration-mps2>
  <indicated-speed-kt>272</indicated-speed-kt>
  <cruise-climb-fpm>1760</cruise-climb-fpm>
  <cruise-altitude-ft>36300</cruise-altitude-ft>
  <endurance-h>4.5</endurance-h>
  <gear-below-kt>150</gear-below-kt>
  <hit-points>120</hit-points>
</PropertyList>
