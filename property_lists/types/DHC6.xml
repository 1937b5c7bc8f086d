<?xml version="1.0" encoding="UTF-8"?>
<!-- De Havilland Canada Twin Otter. See docs/reference/types.md. -->
<PropertyList>
  <name>DHC6</name>
  <model>AI/Aircraft/DHT/DHT-AirTahiti.xml</model>
  <model-origin>
    <forward-m>1.46</forward-m>
    <up-m>0.02</up-m>
  </model-origin>
  <length-m>15.76</length-m>
  <span-m>19.81</span-m>
  <nose-gear-forward-m>5.89</nose-gear-forward-m>
  <main-gear-forward-m>1.41</main-gear-forward-m>
  <gear-track-m>4.09</gear-track-m>
  <wing-tip> <forward-m>2.37</forward-m> <right-m>9.80</right-m> <up-m>3.10</up-m> </wing-tip>
  <tail-cone> <forward-m>-7.26</forward-m> <up-m>1.98</up-m> </tail-cone>
  <roof-m>2.99</roof-m> <belly-m>0.80</belly-m>
  <min-speed-kt>62</min-speed-kt>
  <approach-speed-kt>75</approach-speed-kt>
  <cruise-speed-kt>150</cruise-speed-kt>
  <max-speed-kt>180</max-speed-kt>
  <acceleration-mps2>0.9</acceleration-mps2>
  <deceleration-mps2>1.2</deceleration-mps2>
  <climb-fpm>1600</climb-fpm>
  <descent-fpm>1500</descent-fpm>
  <ceiling-ft>25000</ceiling-ft>
  <max-bank-deg>30</max-bank-deg>
  <roll-deg-per-s>12</roll-deg-per-s>
  <runway-acceleration-mps2>2.2</runway-acceleration-mps2>
  <endurance-h>5</endurance-h>
  <hit-points>60</hit-points>
</PropertyList>
